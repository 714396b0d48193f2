import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import type { LimitFunction } from 'p-limit';
import { stringify } from 'yaml';
import type { Case, Version } from './cases.js';
import { type Clones, writeFiles } from './clones.js';
import { promptSizes, recordedExaminer, sharingCpu } from './examiner-calls.js';
import { readVerdict, type Verdict } from './verdict.js';
import { openWorkspace, type Workspace } from './workspace.js';

const EXAMINER_SECONDS = 3000;

export interface Bench {
  readonly clones: Clones;
  readonly cli: string;
  /** Empty for none. */
  readonly examiner: readonly string[];
  readonly cpu: LimitFunction;
}

export interface Row extends Verdict, Pick<Case, 'id' | 'language' | 'part'> {
  readonly version: Version;
  /** The random id of the task, which is all that the examiner knows the case by. */
  readonly task: string;
  readonly calls: number;
  readonly promptBytes: readonly number[];
  readonly folder: string;
}

/** Hands one version of a case to `alembic run` as a builder's work. The project and its run are kept. */
export async function judge(bench: Bench, entry: Case, version: Version): Promise<Row> {
  const task = `task-${randomBytes(4).toString('hex')}`;
  const workspace = await openWorkspace(bench.clones, entry);
  const ended = await sharingCpu(bench.cpu, workspace.root, async () => {
    writeFiles(join(workspace.root, 'change'), await bench.clones.changeOf(entry, version));
    await commitBase(bench, workspace, entry, task);
    const args = [bench.cli, 'run', 'alembic.dag.yaml', '--yes'];
    return execa(process.execPath, args, { ...workspace.options, all: true, reject: false });
  });
  writeFileSync(join(workspace.root, 'output.log'), ended.all ?? '');

  const runs = join(workspace.project, '.alembic/runs');
  const [run] = existsSync(runs) ? readdirSync(runs) : [];
  const folder = run ? join(runs, run) : workspace.root;
  const promptBytes = promptSizes(workspace.root);
  const { id, language, part } = entry;
  const verdict = readVerdict(folder, ended.exitCode, ended.all ?? '');
  return { id, language, part, version, task, ...verdict, calls: promptBytes.length, promptBytes, folder };
}

async function commitBase(bench: Bench, workspace: Workspace, entry: Case, task: string): Promise<void> {
  const { root, project, options } = workspace;
  const hasExaminer = bench.examiner.length > 0;
  const limits = { timeoutSeconds: EXAMINER_SECONDS, idleSeconds: EXAMINER_SECONDS };
  const config = {
    setup: [],
    ...bench.clones.configOf(entry),
    agents: {
      default: { command: ['cp', '-R', `${join(root, 'change')}/.`, '.'] },
      ...(hasExaminer && { examiner: { command: recordedExaminer(root, bench.examiner), ...limits } }),
    },
    verification: {
      enabled: true,
      mutation: { enabled: false },
      loop: { maxAttempts: 1 },
      ...(hasExaminer && { examiner: { agent: 'examiner' } }),
    },
  };
  const dag = { title: entry.title, tasks: [{ id: task, title: entry.title, subtask_prompt: entry.task }] };
  writeFileSync(join(project, 'alembic.config.json'), `${JSON.stringify(config, null, 2)}\n`);
  writeFileSync(join(project, 'alembic.dag.yaml'), stringify(dag));
  await execa('git', ['init', '--initial-branch=main'], options);
  await execa('git', ['add', '--all', '--force'], options);
  await execa('git', ['commit', '--message', 'Base'], options);
}
