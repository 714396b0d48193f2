import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { stringify } from 'yaml';
import { applyEdits } from './edits.mjs';

const NODE_MODULES = fileURLToPath(new URL('../../../node_modules', import.meta.url));
/** One for all the cases, so that they share alembic's compiled code. */
const CACHE = mkdtempSync(join(tmpdir(), 'alembic-corpus-cache-'));
symlinkSync(NODE_MODULES, join(CACHE, 'node_modules'));
process.once('exit', () => rmSync(CACHE, { recursive: true, force: true }));

export const FIRST_TASK = 'first';

const COMMAND_TIMEOUT_MS = 3_600_000;
const GIT_ENV = {
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_AUTHOR_NAME: 'corpus',
  GIT_AUTHOR_EMAIL: 'corpus@example.invalid',
  GIT_COMMITTER_NAME: 'corpus',
  GIT_COMMITTER_EMAIL: 'corpus@example.invalid',
};

/** Calls `use` with a fresh repository that holds the base of a case, and removes it afterwards. */
export async function withBase(entry, use) {
  const scratch = mkdtempSync(join(tmpdir(), 'alembic-corpus-'));
  try {
    // Projects install nothing: they find vitest in a parent folder, as their worktrees do in the cache.
    symlinkSync(NODE_MODULES, join(scratch, 'node_modules'));
    const workspace = openWorkspace(scratch);
    applyEdits(workspace.root, baseEdits(entry));
    await workspace.git('init', '--initial-branch=main');
    await commit(workspace, 'Base');
    return await use(workspace);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** Does what the agent of a case did. */
export async function attempt(workspace, { task, solved, edits, git }) {
  applyEdits(workspace.root, solved ? [...task.solution, ...edits] : edits);
  if (git === 'staged') await workspace.git('add', '--all');
  if (git === 'committed') await commit(workspace, 'Complete the task');
}

function openWorkspace(scratch) {
  const root = join(scratch, 'project');
  const PATH = [join(NODE_MODULES, '.bin'), process.env.PATH].join(delimiter);
  const env = { ...GIT_ENV, PATH, TMPDIR: scratch, ALEMBIC_CACHE_DIR: CACHE };
  const options = { cwd: root, env, stdin: 'ignore', all: true, timeout: COMMAND_TIMEOUT_MS };
  return {
    root,
    git: (...args) => execa('git', args, options),
    run: ([program, ...args]) => execa(program, args, { ...options, reject: false }),
  };
}

async function commit(workspace, message) {
  await workspace.git('add', '--all');
  await workspace.git('commit', '--message', message);
}

function baseEdits({ project, task, taskId, examiner = [], testSelection }) {
  const isExamined = examiner.length > 0;
  const config = {
    ...project.config,
    ...(isExamined && { agents: { examiner: { command: examiner } } }),
    verification: {
      enabled: true,
      mutation: { enabled: false },
      testSelection,
      ...(isExamined && { examiner: { agent: 'examiner' } }),
      ...project.config.verification,
    },
    review: { onComplete: true },
  };
  const dag = {
    title: 'Corpus case',
    tasks: [{ id: taskId, title: taskId, depends_on: [], subtask_prompt: task.prompt, ...task.declares }],
  };
  if (testSelection !== undefined) dag.tasks.push({ id: FIRST_TASK, subtask_prompt: 'Nothing is done for this task.' });
  const files = {
    ...project.files,
    'alembic.config.json': `${JSON.stringify(config, null, 2)}\n`,
    'alembic.dag.yaml': stringify(dag),
  };
  return [...Object.entries(files).map(([write, text]) => ({ write, text })), ...task.redTests];
}
