import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { alembic, type Place, ROOT, timed } from './measure.js';
import { INSTANT_GATES, independentTasks, newProject, shell } from './project.js';

const SMALL_TASKS = 3;
export const MANY_TASKS = 1000;
const MADE_UP_FILES = 10_000;

/** Each task rewrites a function in one of 50 files. */
const AGENT = `n=$(echo "$ALEMBIC_TASK_ID" | tr -d t); mkdir -p parts
  echo "export const part$n = (a) => a * $n;" > "parts/$((n % 50)).js"`;

function filesFor(count: number): Record<string, string> {
  const tasks = independentTasks(count).map((task, n) => ({ ...task, depends_on: n < 50 ? [] : [`t${n - 50}`] }));
  const items = tasks.map(({ id, subtask_prompt, depends_on }) => {
    const after = depends_on.map((parent) => `    depends_on: [${parent}]\n`).join('');
    return `  - id: ${id}\n    prompt: ${subtask_prompt}\n${after}`;
  });
  const config = { setup: [], gates: INSTANT_GATES, agents: { default: { command: shell(AGENT) } } };
  return {
    'alembic.config.json': JSON.stringify(config),
    'alembic.dag.yaml': `tasks:\n${items.join('')}`,
    'tasks.md': tasks.map(({ subtask_prompt }) => `- [ ] ${subtask_prompt}\n`).join(''),
  };
}

export function write({ cwd }: Place, files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text);
  }
}

function withRun(project: Place): Place {
  alembic(project, 'run', '--yes');
  return project;
}

export const smallInput = (scratch: string): Place => withRun(newProject(scratch, filesFor(SMALL_TASKS)));

/** A copy of the clone, or else made-up modules and their tests. */
export function largeRepository(scratch: string, clone: string | undefined): Place {
  if (!clone) {
    const files = Array.from({ length: MADE_UP_FILES / 2 }, (_, n) => [
      [`src/${n % 100}/f${n}.js`, `export const f${n} = (a) => a + ${n};\n`],
      [`test/${n % 100}/f${n}.test.js`, `test('f${n}', () => assert.equal(f${n}(5), ${n + 5}));\n`],
    ]);
    return withRun(newProject(scratch, { ...Object.fromEntries(files.flat()), ...filesFor(SMALL_TASKS) }));
  }
  const project = { cwd: join(scratch, 'clone'), env: { ALEMBIC_CACHE_DIR: join(scratch, 'clone-cache') } };
  timed(['git', 'clone', '-q', resolve(clone), project.cwd], { cwd: scratch });
  write(project, filesFor(SMALL_TASKS));
  timed(
    shell(
      'git config user.name bench && git config user.email bench@example.com && git add -A && git commit -qm tasks',
    ),
    project,
  );
  return withRun(project);
}

/** The run is a real one, since most commands read its commits. It takes a minute or more, so it is kept for the next time. */
export function longRun(scratch: string): Place {
  const kept = join(ROOT, '.tools/journals', `${MANY_TASKS}-tasks`);
  if (!existsSync(kept)) cpSync(withRun(newProject(scratch, filesFor(MANY_TASKS))).cwd, kept, { recursive: true });
  const cwd = join(scratch, 'long-run');
  cpSync(kept, cwd, { recursive: true });
  return { cwd, env: { ALEMBIC_CACHE_DIR: `${cwd}-cache` } };
}
