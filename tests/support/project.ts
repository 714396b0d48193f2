import { execFileSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';
import { COMPILED, compiledCode } from './build.js';

export const CLI = resolve(import.meta.dirname, '../../dist/bin/alembic.cjs');

/** Gates that always pass, for tests that are about something else. */
export const GREEN_GATES = { build: ['true'], test: ['true'], lint: ['true'] };

/** `null` deletes a file, and an object is written as JSON (which is also YAML). */
export type Files = Record<string, string | object | null>;

/** Real toolchains find their caches through these. */
const TOOL_VARIABLES = /^(PATH|CARGO_HOME|RUSTUP_HOME|GOCACHE|GOROOT|PYENV_ROOT|npm_config_(cache|registry))$/;

/**
 * A git repository in a temporary folder, removed after the test, with the built CLI run in a cleared environment.
 * `outside` is a folder beside it, for scripts and for the traces that they leave.
 */
export function createProject(files: Files = {}, { folder = 'project', commit = true, git: withGit = true } = {}) {
  const outside = realpathSync(mkdtempSync(join(tmpdir(), 'alembic-test-')));
  onTestFinished(() => rmSync(outside, { recursive: true, force: true, maxRetries: 3 }));
  const root = join(outside, folder);
  const home = join(outside, 'home');
  const cache = join(home, '.cache/alembic');
  for (const path of [root, cache]) mkdirSync(path, { recursive: true });
  for (const name of compiledCode()) symlinkSync(join(COMPILED, name), join(cache, name));
  const inherited = Object.entries(process.env).filter(([name]) => TOOL_VARIABLES.test(name));
  const env: Record<string, string | undefined> = {
    RUSTUP_HOME: join(process.env.HOME ?? '', '.rustup'),
    GOCACHE: join(tmpdir(), 'alembic-test-go-cache'),
    ...Object.fromEntries(inherited),
    HOME: home,
    OUTSIDE: outside,
    GIT_CONFIG_NOSYSTEM: '1',
    npm_config_update_notifier: 'false',
  };

  const project = {
    root,
    outside,
    env,
    write(edits: Files) {
      for (const [name, content] of Object.entries(edits)) {
        const path = resolve(root, name);
        if (content === null) {
          rmSync(path, { recursive: true, force: true });
          continue;
        }
        mkdirSync(dirname(path), { recursive: true });
        const text = typeof content === 'string' ? content : `${JSON.stringify(content, null, 2)}\n`;
        writeFileSync(path, text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
      }
    },
    read: (name: string) => readFileSync(resolve(root, name), 'utf8'),
    exists: (name: string) => existsSync(resolve(root, name)),
    git: (...args: string[]) =>
      execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
        cwd: root,
        env,
        encoding: 'utf8',
        stdio: 'pipe',
      }).trim(),
    /** Commits everything, and returns the tree. */
    commit(edits: Files = {}) {
      project.write(edits);
      project.git('add', '-A');
      project.git('commit', '-q', '--allow-empty', '-m', 'change');
      return project.git('rev-parse', 'HEAD^{tree}');
    },
    /** The running CLI, for a test that signals it or reads it as it goes. */
    start: (args: string[], options: { env?: Record<string, string>; cwd?: string; input?: string } = {}) =>
      execa(process.execPath, [CLI, ...args], {
        cwd: resolve(root, options.cwd ?? '.'),
        env: { ...env, ...options.env },
        extendEnv: false,
        input: options.input ?? '',
        reject: false,
      }),
    async alembic(...args: string[]) {
      const { exitCode, stdout, stderr } = await project.start(args);
      return { code: exitCode, stdout, stderr, output: `${stdout}\n${stderr}` };
    },
    /** Adds `--json`, and merges the exit code and stderr into the document. */
    async json(...args: string[]) {
      const { code, stdout, stderr } = await project.alembic(...args, '--json');
      return { ...JSON.parse(stdout), code, stderr };
    },
    runIds: () => (project.exists('.alembic/runs') ? readdirSync(join(root, '.alembic/runs')).sort() : []),
    runDir: (id?: string) => join(root, '.alembic/runs', id ?? project.runIds().at(-1) ?? 'none'),
    events: (id?: string) =>
      readFileSync(join(project.runDir(id), 'events.jsonl'), 'utf8')
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line)),
  };

  project.write(files);
  if (withGit) project.git('init', '-q', '-b', 'main');
  if (withGit && commit) project.commit();
  return project;
}

export type Project = ReturnType<typeof createProject>;

/** A command agent that is a shell script. `$OUTSIDE` is the project's `outside`. */
export const shellAgent = (script: string) => ({ command: ['sh', '-c', script] });

/** Waits for a condition, however slow the machine is. The test's own timeout ends a wait in vain. */
export async function until(condition: () => unknown) {
  while (!(await condition())) await new Promise((done) => setTimeout(done, 25));
}

/** A project with a config and a DAG. Its gates pass unless the config says otherwise. */
export function dagProject(
  tasks: object[],
  config: object = {},
  files: Files = {},
  options: Parameters<typeof createProject>[1] = {},
) {
  const withPrompts = tasks.map((task) => ({ subtask_prompt: 'do it', ...task }));
  const { gates, ...rest } = config as { gates?: object };
  return createProject(
    {
      'alembic.config.json': { gates: { ...GREEN_GATES, ...gates }, ...rest },
      'alembic.dag.yaml': { tasks: withPrompts },
      ...files,
    },
    options,
  );
}

/** The config of one agent that is a shell script. */
export const withAgent = (script: string) => ({ agents: { default: shellAgent(script) } });

export const statusesOf = (report: { tasks: { id: string; status: string }[] }) =>
  Object.fromEntries(report.tasks.map((task) => [task.id, task.status]));

/** A zombie, which a container with no init never reaps, has ended too. */
export function isRunning(pid: number | string) {
  try {
    return !execFileSync('ps', ['-o', 'stat=', '-p', String(pid).trim()], { encoding: 'utf8' }).startsWith('Z');
  } catch {
    return false;
  }
}
