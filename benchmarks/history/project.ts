import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { stringify } from 'yaml';
import { alembic, type Bench, judgingConfig } from '../shared/run.js';
import type { Workspace } from '../shared/workspace.js';
import type { Commit, History } from './commits.js';

/** A project's set-up may have edited a file that the patch changes. */
const BUILDER = 'git reset --quiet --hard && git apply --index --whitespace=nowarn "$0/$ALEMBIC_TASK_ID"';

export const taskOf = ({ hash }: Commit): string => `task-${hash.slice(0, 8)}`;

/**
 * Checks out the first commit's parent, with no later history, and commits what `alembic init` writes. The agents and the
 * tasks are then left uncommitted, so that the project's gates see the files as `init` wrote them.
 */
export async function prepareProject(bench: Bench, workspace: Workspace, { clone, commits }: History): Promise<void> {
  const { root, project, options } = workspace;
  const git = (...args: string[]): Promise<unknown> => execa('git', args, options);
  await git('init', '--initial-branch=main');
  const { stdout: base } = await execa('git', ['-C', clone, 'rev-parse', `${commits[0]?.hash}^`]);
  await git('fetch', '--update-head-ok', '--no-write-fetch-head', '--update-shallow', clone, `${base}:refs/heads/main`);
  await git('reset', '--hard');
  await alembic(bench, workspace, ['init']);
  await git('add', '--all');
  await git('commit', '--allow-empty', '--message', 'Set up alembic');

  const patches = join(root, 'patches');
  mkdirSync(patches);
  for (const commit of commits) {
    const output = `--output=${join(patches, taskOf(commit))}`;
    await execa('git', ['-C', clone, 'diff-tree', '--patch', '--binary', output, `${commit.hash}^`, commit.hash]);
  }

  const path = join(project, 'alembic.config.json');
  const written: object = existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {};
  const judging = judgingConfig(bench, workspace, ['sh', '-c', BUILDER, patches]);
  writeFileSync(path, JSON.stringify({ ...written, ...judging }, null, 2));
  const tasks = commits.map((commit, index) => ({
    id: taskOf(commit),
    title: commit.title,
    subtask_prompt: commit.task,
    depends_on: commits.slice(0, index).slice(-1).map(taskOf),
  }));
  writeFileSync(join(project, 'alembic.dag.yaml'), stringify({ title: 'Changes', tasks }));
}

/** Why the config that `init` wrote does not work, if it does not: every gate must pass on the untouched project. */
export async function faultOfInit(bench: Bench, workspace: Workspace): Promise<string | undefined> {
  const { stdout, all } = await alembic(bench, workspace, ['doctor', '--run-gates', '--json']);
  const { checks }: { checks?: { name: string; status: string; detail: string }[] } = JSON.parse(stdout || '{}');
  if (!checks) return all;
  const fault = checks.find(
    ({ name, status }) => status === 'problem' || (['test', 'gates'].includes(name) && status !== 'ok'),
  );
  return fault && `${fault.name}: ${fault.detail}`;
}
