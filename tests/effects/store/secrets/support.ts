import { execFileSync } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Project } from '../../../support/project.js';

export const KEY = 'sk_made_up_4f9Qx7Lm2Zt8';
export const OTHER = 'q7Lw9Zr2Xc5Vb8Nm';

export const newPrivateKey = () =>
  generateKeyPairSync('ec', { namedCurve: 'P-384' }).privateKey.export({ type: 'pkcs8', format: 'pem' }).toString();

/** All that a ref reaches, and all that alembic keeps in the project. */
export function everythingStored({ root, git }: Project) {
  const ids = git('rev-list', '--objects', '--all').replace(/ .*/g, '');
  const objects = execFileSync('git', ['cat-file', '--batch'], { cwd: root, input: `${ids}\n`, encoding: 'latin1' });
  const files = readdirSync(join(root, '.alembic'), { recursive: true, encoding: 'utf8' })
    .map((name) => join(root, '.alembic', name))
    .filter((path) => statSync(path).isFile() && !path.endsWith('/index'));
  return [objects, ...files.map((path) => readFileSync(path, 'latin1'))].join('\n');
}

export const filesOn = (project: Project, rev: string) => project.git('ls-tree', '-r', '--name-only', rev).split('\n');
