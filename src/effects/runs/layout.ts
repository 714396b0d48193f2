import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { replaceFile } from '../files.js';
import { stateDirOf } from './project.js';

export const runDirOf = (root: string, id: string): string => join(stateDirOf(root), 'runs', id);

export function ensureStateDir(root: string): string {
  const dir = stateDirOf(root);
  mkdirSync(dir, { recursive: true });
  if (!existsSync(join(dir, '.gitignore'))) replaceFile(join(dir, '.gitignore'), '*\n');
  return dir;
}
