import { readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Dag, parseDag } from '../../../core/formats/dag/dag.js';
import { mayBeTaskFile } from '../../../core/formats/task-files/kind.js';
import type { Context } from '../../../core/formats/task-files/read.js';
import { readIfPresent } from '../../system/files.js';
import { unlessRefused } from '../../system/refused.js';
import { projectPath, readUserFile } from '../../system/user-file.js';

export type ReadOptions = Pick<Context, 'tag' | 'known'>;

async function contextFor(folder: string, options: ReadOptions): Promise<Context> {
  const [{ default: picomatch }, { roleOf }] = await Promise.all([
    import('picomatch'),
    import('../../../core/analysis/paths/paths.js'),
  ]);
  const filesMatching = (pattern: string): string[] => {
    const { base, glob } = picomatch.scan(pattern);
    const start = join(folder, base);
    const stats = statSync(start, { throwIfNoEntry: false });
    if (!glob) return stats?.isFile() ? [base] : [];
    const names = stats?.isDirectory() ? readdirSync(start, { recursive: glob.includes('**'), encoding: 'utf8' }) : [];
    return names.flatMap((name) => (picomatch.isMatch(name, glob) ? `${base}/${name}` : [])).sort();
  };
  return {
    ...options,
    readBeside: (path) => readIfPresent(join(folder, path)),
    findBeside: (globs) => globs.flatMap(filesMatching),
    isTestFile: (path) => roleOf(path) === 'test',
  };
}

/** Reads a DAG, or another tool's task file. `text` stands in for what the file holds now. */
export async function readTasks(
  root: string,
  path: string,
  options: ReadOptions = {},
  text = readUserFile(path, 'DAG'),
): Promise<Dag> {
  const name = projectPath(root, path);
  if (mayBeTaskFile(name, text)) {
    const { parseTaskFile } = await import('../../../core/formats/task-files/read.js');
    const dag = parseTaskFile(name, text, await contextFor(dirname(path), options));
    if (dag) return unlessRefused(dag);
  }
  return unlessRefused(parseDag(name, text));
}
