import { isAbsolute, relative, sep } from 'node:path';

/** Whether an absolute path is the folder itself or lies in it. */
export function isWithin(folder: string, path: string): boolean {
  return isAbsolute(path) && relative(folder, path).split(sep)[0] !== '..';
}
