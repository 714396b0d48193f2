import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { expect } from 'vitest';
import { CLI, type Project } from '../../../support/project.js';

export const WRITE = 'echo $ALEMBIC_TASK_ID > $ALEMBIC_TASK_ID.txt';
export const COUNT = 'echo $ALEMBIC_TASK_ID >> $OUTSIDE/calls';
/** Runs `script` the first time only. */
export const once = (script: string) => `if mkdir $OUTSIDE/once 2>/dev/null; then ${script}; fi`;
export const CHAIN = [{ id: 'a' }, { id: 'b', depends_on: ['a'] }];

const KILL_SWITCH = `--import ${pathToFileURL(join(import.meta.dirname, 'kill-switch.mjs'))}`;
export const killedAfter = (seq: number) => ({ env: { NODE_OPTIONS: KILL_SWITCH, KILL_AFTER: String(seq) } });
export const killedBefore = (type: string) => ({ env: { NODE_OPTIONS: KILL_SWITCH, KILL_BEFORE: type } });

export const linesOf = (project: Project, name: string) =>
  project.exists(`../${name}`) ? project.read(`../${name}`).trim().split('\n') : [];

export const cacheHomeOf = (project: Project) => join(project.outside, 'home/.cache/alembic');
export const filesUnder = (folder: string) =>
  existsSync(folder) ? readdirSync(folder, { recursive: true }).map(String) : [];

/** Runs the CLI as `"$@"` of a shell script, which can set limits and redirect it. */
export async function inShell(project: Project, script: string, ...args: string[]) {
  const options = { cwd: project.root, env: project.env, extendEnv: false, input: '', reject: false, all: true };
  const { exitCode, all } = await execa('sh', ['-c', script, 'sh', process.execPath, CLI, ...args], options);
  return { code: exitCode, output: String(all) };
}

/** Root is held to permissions too, once it has given up the capabilities that override them. */
export const BOUND_BY_PERMISSIONS =
  process.getuid?.() === 0 ? 'exec setpriv --bounding-set=-dac_override,-dac_read_search "$@"' : 'exec "$@"';

export function expectClearStop({ code, output }: { code?: number; output: string }, cause: RegExp, exitCode = 1) {
  expect(output).toMatch(cause);
  expect(output).toMatch(/^hint: /m);
  expect(output).not.toMatch(/internal error|^\s+at .*:\d+/m);
  expect(code).toBe(exitCode);
}

/** The run finishes, and what went wrong before has cost no task an attempt. */
export async function expectResumeDelivers(project: Project, files = ['a.txt', 'b.txt']) {
  const { code, run, tasks, stderr } = await project.json('run', '--resume', 'latest');
  expect(code, stderr).toBe(0);
  expect(project.git('diff', '--name-only', run.base, run.branch).split('\n')).toEqual(files);
  expect(new Set(tasks.map((task: { attempts: number }) => task.attempts))).toEqual(new Set([1]));
}
