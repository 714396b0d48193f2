import { existsSync, lstatSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { besideGoFiles } from '../../../../core/analysis/suites/go-names.js';
import { folderOf } from '../../../../core/base/paths.js';
import { replaceFile } from '../../../system/files.js';
import type { Checkout } from './run-suite.js';

export interface TestFile {
  readonly path: string;
  readonly text: string;
}

/** A link or a file in the place of one of its folders would send the file elsewhere. */
export function hasRoomFor(dir: string, path: string): boolean {
  const folders = path.split('/').slice(0, -1);
  const isFolderOrAbsent = (depth: number): boolean =>
    lstatSync(join(dir, ...folders.slice(0, depth + 1)), { throwIfNoEntry: false })?.isDirectory() ?? true;
  return folders.every((folder, depth) => folder !== '..' && folder !== '.git' && isFolderOrAbsent(depth));
}

/**
 * The file as it can stand in this tree. In most languages it may replace a file that the builder has since put at its
 * path. In Go the files of a folder are compiled together, so it must neither replace one nor repeat a name.
 */
export function fitted({ dir, files }: Checkout, file: TestFile): TestFile {
  if (!file.path.endsWith('.go')) return file;
  const isNeighbour = (path: string): boolean =>
    path.endsWith('.go') && folderOf(path) === folderOf(file.path) && existsSync(join(dir, path));
  const neighbours = files.filter(isNeighbour).map((path) => [path, readFileSync(join(dir, path), 'utf8')] as const);
  return besideGoFiles(file, new Map(neighbours));
}

export async function withFile<T>(dir: string, { path, text }: TestFile, use: () => Promise<T>): Promise<T> {
  const remove = (): void => rmSync(join(dir, path), { force: true, recursive: true });
  try {
    remove();
    replaceFile(join(dir, path), text);
    return await use();
  } finally {
    remove();
  }
}
