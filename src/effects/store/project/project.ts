import { existsSync, realpathSync } from 'node:fs';
import { userInfo } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import type { Environment } from '../../../core/base/secrets/secrets.js';
import { DAG_FILES } from '../../../core/schema/values/scope.js';
import { MARKER } from '../../system/process/orphans.js';
import { Refused } from '../../system/refused.js';
import type { Author } from '../journal/ledger.js';
import { openSecrets } from '../secrets/store.js';

export const CONFIG_FILES = ['alembic.config.json', 'dare.config.json'];

/** The project that a command runs in, and who runs it. */
export interface Project {
  readonly root: string;
  readonly cwd: string;
  readonly env: Environment;
  readonly author: Author;
}

export const stateDirOf = (root: string): string => join(root, '.alembic');

/** The nearest folder with a config or with runs, within the repository; else the current folder. */
function findRoot(cwd: string): string {
  for (let dir = cwd; ; dir = dirname(dir)) {
    if ([...CONFIG_FILES, '.alembic/runs'].some((name) => existsSync(join(dir, name)))) return dir;
    if (existsSync(join(dir, '.git')) || dir === dirname(dir)) return cwd;
  }
}

function userName(env: Environment): string {
  try {
    return env.ALEMBIC_ACTOR || env.USER || userInfo().username;
  } catch {
    return 'unknown'; // A container's user may have no entry in /etc/passwd.
  }
}

export function openProject(workingDir: string, env: Environment): Project {
  const cwd = realpathSync(workingDir);
  const root = findRoot(cwd);
  return {
    root,
    cwd,
    env,
    author: { actor: userName(env), secrets: openSecrets(root, env, () => 'HEAD'), now: Date.now },
  };
}

/** The project as a run from this commit sees it: a value that was committed later is still a secret. */
export function withBase(project: Project, base: () => string): Project {
  return { ...project, author: { ...project.author, secrets: openSecrets(project.root, project.env, base) } };
}

/** The run whose agent or gate this process descends from. It prevents accidents, and is not a security boundary. */
export function spawningRun(env: Environment): string | undefined {
  return env.ALEMBIC_RUN_ID || env[MARKER]?.split('.')[0];
}

export function configPathOf(root: string): string | undefined {
  return CONFIG_FILES.find((name) => existsSync(join(root, name)));
}

/** The absolute path of the DAG that the user named, or of the default one. */
export function dagPathOf({ root, cwd }: Project, given: string | undefined): string {
  // The commands that we print name a DAG from the root, and may be run from any folder.
  const places =
    given === undefined ? DAG_FILES.map((name) => join(root, name)) : [resolve(cwd, given), resolve(root, given)];
  const path = places.find(existsSync) ?? (given === undefined ? undefined : places[0]);
  if (path !== undefined) return existsSync(path) ? join(realpathSync(dirname(path)), basename(path)) : path;
  throw new Refused(
    'bad-input',
    `there is no ${DAG_FILES.join(' or ')} in ${root}`,
    'name the DAG file, or run `alembic init` for a starter',
  );
}
