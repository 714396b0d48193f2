import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { stringify } from 'yaml';
import { promptSizes, sharingCpu } from '../shared/examiner-calls.js';
import { alembic, type Bench, judgingConfig, runFolder } from '../shared/run.js';
import { readLines, type Verdict, verdictOf } from '../shared/verdict.js';
import type { Workspace } from '../shared/workspace.js';
import type { Case, Version } from './cases.js';
import { type Clones, writeFiles } from './clones.js';
import { openWorkspace } from './workspace.js';

type CaseBench = Bench & { readonly clones: Clones };

export interface Row extends Verdict, Pick<Case, 'id' | 'language' | 'part'> {
  readonly version: Version;
  /** The random id of the task, which is all that the examiner knows the case by. */
  readonly task: string;
  readonly calls: number;
  readonly promptBytes: readonly number[];
  readonly folder: string;
}

/** Hands one version of a case to `alembic run` as a builder's work. The project and its run are kept. */
export async function judge(bench: CaseBench, entry: Case, version: Version): Promise<Row> {
  const task = `task-${randomBytes(4).toString('hex')}`;
  const workspace = await openWorkspace(bench.clones, entry);
  const ended = await sharingCpu(bench.cpu, workspace.root, async () => {
    writeFiles(join(workspace.root, 'change'), await bench.clones.changeOf(entry, version));
    await commitBase(bench, workspace, entry, task);
    return alembic(bench, workspace, ['run', 'alembic.dag.yaml', '--yes']);
  });

  const folder = runFolder(workspace);
  const promptBytes = promptSizes(workspace.root);
  const { id, language, part } = entry;
  const verdict = verdictOf(readLines(folder), ended.exitCode === 0, ended.all);
  return { id, language, part, version, task, ...verdict, calls: promptBytes.length, promptBytes, folder };
}

async function commitBase(bench: CaseBench, workspace: Workspace, entry: Case, task: string): Promise<void> {
  const { root, project, options } = workspace;
  const builder = ['cp', '-R', `${join(root, 'change')}/.`, '.'];
  const config = { setup: [], ...bench.clones.configOf(entry), ...judgingConfig(bench, workspace, builder) };
  const dag = { title: entry.title, tasks: [{ id: task, title: entry.title, subtask_prompt: entry.task }] };
  writeFileSync(join(project, 'alembic.config.json'), `${JSON.stringify(config, null, 2)}\n`);
  writeFileSync(join(project, 'alembic.dag.yaml'), stringify(dag));
  await execa('git', ['init', '--initial-branch=main'], options);
  await execa('git', ['add', '--all', '--force'], options);
  await execa('git', ['commit', '--message', 'Base'], options);
}
