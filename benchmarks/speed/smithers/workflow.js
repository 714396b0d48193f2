// Usage, in a repository: bun workflow.js chain|merged COUNT FOLDER. It uses the library, which starts sooner than the CLI.
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Effect } from 'effect';
import { createElement as h } from 'react';
import { createSmithers, MergeQueue, Parallel, runWorkflow, Sequence, Worktree } from 'smithers-orchestrator';
import { z } from 'zod';

const [shape, count, folder] = process.argv.slice(2);
const repo = process.cwd();
const ids = Array.from({ length: Number(count) }, (_, n) => `t${n}`);
const { Workflow, Task, smithers, outputs } = createSmithers(
  { step: z.object({ ok: z.boolean() }) },
  { dbPath: join(folder, 'smithers.db') },
);

const step = (id, cwd, commands) =>
  h(Task, { id, key: id, output: outputs.step, noRetry: true }, async () => {
    for (const [program, ...args] of commands) await promisify(execFile)(program, args, { cwd });
    return { ok: true };
  });

const work = (id) => [['sh', '-c', `echo done > ${id}.txt`]];
const commit = (id) => [
  ['git', 'add', '-A'],
  ['git', 'commit', '-qm', id],
];
const GATES = [['true'], ['true'], ['true']];

const chain = () =>
  h(
    Sequence,
    null,
    ids.map((id) => step(id, repo, [...work(id), ...GATES, ...commit(id)])),
  );

const built = (id) =>
  h(
    Worktree,
    { key: id, id, path: join(folder, id), branch: id },
    step(id, join(folder, id), [...work(id), ...commit(id)]),
  );
const landed = (id) => step(`merge-${id}`, repo, [['git', 'merge', '-q', '--no-edit', id], ...GATES]);
const merged = () =>
  h(Sequence, null, h(Parallel, { maxConcurrency: 8 }, ids.map(built)), h(MergeQueue, null, ids.map(landed)));

const workflow = smithers(() => h(Workflow, { name: shape }, { chain, merged }[shape]()));
const result = await Effect.runPromise(runWorkflow(workflow, { input: {}, rootDir: repo, maxConcurrency: 8 }));
if (result.status !== 'finished') console.error(result);
process.exit(result.status === 'finished' ? 0 : 1);
