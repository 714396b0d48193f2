import { mkdirSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';

/** What toolchains and installers need. Others, such as PWD, could lead to the cases or the clones. */
const INHERITED =
  /^(?:HOME|LANG|GOROOT|GOCACHE|CGO_ENABLED|RUSTUP_HOME|CARGO_HOME|PYTHONPATH|PIP_\w+|NODE_EXTRA_CA_CERTS|SSL_CERT_FILE)$/;

export interface Workspace {
  /** Has a random name, and holds nothing about any other run. */
  readonly root: string;
  readonly project: string;
  /** Options for execa, to run a program in the project. */
  readonly options: { cwd: string; env: NodeJS.ProcessEnv; extendEnv: false; stdin: 'ignore' };
}

/** A new folder for one project, which is still empty. */
export function createWorkspace(): Workspace {
  const root = mkdtempSync(join(tmpdir(), 'work-'));
  const project = join(root, 'project');
  for (const folder of [project, join(root, 'tmp')]) mkdirSync(folder);
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name))),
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
