import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { dagText } from '../../../core/formats/task-files/write.js';
import { dagPathOf, type Project } from '../../store/project/project.js';
import { writeDurably } from '../../system/files.js';
import { Refused } from '../../system/refused.js';
import { projectPath } from '../../system/user-file.js';
import { readTasks } from './read-tasks.js';

export interface Imported {
  readonly format: string;
  readonly out: string;
  readonly tasks: number;
  readonly finished: number;
  readonly warnings: readonly string[];
}

/** Writes another tool's task file as a DAG. `out` is an absolute path, where nothing may exist yet. */
export async function importTasks(project: Project, file: string, out: string, tag?: string): Promise<Imported> {
  const path = dagPathOf(project, file);
  const dag = await readTasks(project.root, path, { tag });
  const { source } = dag.settings;
  if (!source) throw new Refused('bad-input', `${file} is a DAG already`, `run it as it is: alembic run ${file}`);
  if (tag !== source.tag && tag !== undefined)
    throw new Refused('bad-input', `--tag is for Task Master, and ${file} is read as ${source.format}`, 'leave it out');
  if (!/\.ya?ml$/i.test(out))
    throw new Refused('bad-input', `${out} is not a valid name for a DAG file`, 'end it with .yaml');
  if (existsSync(out)) throw new Refused('bad-input', `${out} exists`, 'remove it, or name another file with --out');

  // A spec file is looked for from the DAG's folder first, so only a path from there is unambiguous.
  const relocate = (spec: string): string => projectPath(dirname(out), resolve(dirname(path), spec));
  await writeDurably(out, dagText(dag, relocate));
  const finished = dag.tasks.filter((task) => task.alreadyDone).length;
  return { format: source.format, out, tasks: dag.tasks.length, finished, warnings: dag.warnings };
}
