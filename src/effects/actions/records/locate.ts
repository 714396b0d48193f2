import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Project } from '../../store/project/project.js';
import { JOURNAL_FILE } from '../../store/runs/run.js';
import { resolveRunId, runDirOf, withJournal } from '../../store/runs/store.js';
import { Refused } from '../../system/refused.js';

/** What a user named: a run of this project, a journal from anywhere, or a bundle. */
export interface Source {
  readonly kind: 'run' | 'journal' | 'bundle';
  /** Of the journal, or of the bundle. */
  readonly path: string;
}

const SNIFFED_BYTES = 4096;

/** Each kind is recognised in two ways, so that a file with a damaged start is still recognised. */
function kindOf(path: string, given: string): Source['kind'] {
  const start = withJournal(path, (file) => file.read(0, SNIFFED_BYTES)).toString('latin1');
  if (start.startsWith('\x1f\x8b') || start.startsWith('ustar', 257)) return 'bundle';
  if (path.endsWith('.jsonl') || /^\{"v":\d|"type":"run\.started"/.test(start)) return 'journal';
  const hint = 'give a run id, an events.jsonl, or a file from `alembic export`';
  throw new Refused('bad-input', `${given} is neither a journal nor a bundle`, hint);
}

export function locate({ root, cwd }: Project, given = 'latest'): Source {
  const path = resolve(cwd, given);
  const stats = given === 'latest' ? undefined : statSync(path, { throwIfNoEntry: false });
  if (stats?.isFile()) return { kind: kindOf(path, given), path };
  if (stats && existsSync(join(path, JOURNAL_FILE))) return { kind: 'journal', path: join(path, JOURNAL_FILE) };
  // No run's id has a dot or a slash.
  if (/[./]/.test(given)) {
    const message = stats ? `${given} is neither a plain file nor a run's folder` : `there is no file ${given}`;
    throw new Refused('bad-input', message, 'give a run id, an events.jsonl, or a file from `alembic export`');
  }
  return { kind: 'run', path: join(runDirOf(root, resolveRunId(root, given)), JOURNAL_FILE) };
}
