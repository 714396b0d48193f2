import { mkdirSync, mkdtempSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import type { Case } from './cases.js';
import type { Clones } from './clones.js';

/** Others, such as PWD, could lead to the cases or the clones. */
const INHERITED = ['HOME', 'LANG', 'GOROOT', 'GOCACHE', 'CGO_ENABLED'];

export interface Workspace {
  /** Has a random name, and holds nothing about any other case or version. */
  readonly root: string;
  readonly project: string;
  /** Options for execa, to run a program in the project. */
  readonly options: { cwd: string; env: NodeJS.ProcessEnv; extendEnv: false; stdin: 'ignore' };
}

/** A new folder with the files of the case's parent commit. */
export async function openWorkspace(clones: Clones, entry: Case): Promise<Workspace> {
  const root = mkdtempSync(join(tmpdir(), 'work-'));
  const project = join(root, 'project');
  await clones.writeParent(entry, project);
  mkdirSync(join(root, 'tmp'));
  // Projects install nothing. They, and their worktrees in the cache, find packages in a parent folder.
  if (clones.packages) symlinkSync(clones.packages, join(root, 'node_modules'));
  const env = {
    ...Object.fromEntries(INHERITED.map((name) => [name, process.env[name]])),
    PATH: [join(root, 'node_modules/.bin'), process.env.PATH].join(delimiter),
    TMPDIR: join(root, 'tmp'),
    ALEMBIC_CACHE_DIR: join(root, 'cache'),
    GIT_CONFIG_GLOBAL: '/dev/null',
    GIT_AUTHOR_NAME: 'maintainer',
    GIT_AUTHOR_EMAIL: 'maintainer@example.invalid',
    GIT_COMMITTER_NAME: 'maintainer',
    GIT_COMMITTER_EMAIL: 'maintainer@example.invalid',
  };
  return { root, project, options: { cwd: project, env, extendEnv: false, stdin: 'ignore' } };
}
