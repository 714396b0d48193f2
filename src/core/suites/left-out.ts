// In the user's checkout the tests also see what git ignores, though that is no part of the tree that is delivered.
import type { Finding } from '../checks/result.js';
import { stemOf } from '../source/file.js';
import { listSome } from '../text.js';
import { roleOf } from './paths.js';

const GENERATED = /generated|version|\.gen\.|\.d\.ts$/;

export const isWrittenSource = (path: string): boolean => roleOf(path) === 'source' && !GENERATED.test(path);

/** Of the checkout's new files, those that may be work which the tree lacks. `lib/a.js` is built from `src/a.ts`. */
export function leftOutWork(added: readonly string[], delivered: readonly string[]): string[] {
  const files = new Set(delivered);
  const compiled = new Set(delivered.filter((path) => /\.[cm]?tsx?$/.test(path)).map(stemOf));
  const isBuilt = (path: string): boolean => /\.[cm]?js$/.test(path) && compiled.has(stemOf(path));
  return added.filter((path) => !files.has(path) && (path.endsWith('/') || (isWrittenSource(path) && !isBuilt(path))));
}

export function ignoredFinding(file: string): Finding {
  const message = 'is ignored by git, so the tests ran with a file that is not delivered; track it or delete it';
  return { rule: 'ignored-file', severity: 'suspect', file, message };
}

export function leftOutFinding(paths: readonly string[]): Finding {
  const message = `the tests fail in a fresh copy, which lacks ${listSome(paths)}; git ignores that, or takes it for a repository of its own, so have git track it`;
  return { rule: 'ignored-file', severity: 'suspect', message };
}
