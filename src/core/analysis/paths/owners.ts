import picomatch from 'picomatch';
import type { CheckOf } from '../../schema/values/check-definition.js';

export type PathTest = (path: string) => boolean;
export type Excuse = CheckOf<'fail-to-pass'>['excuse'];

/** A glob also matches the path that it spells (`app/[id]/a.test.ts`), and everything in a folder of that name. */
export function matching(globs: readonly string[]): PathTest {
  const paths = globs.map((glob) => glob.replace(/^\.\/|\/$/g, '')).filter((glob) => glob !== '');
  const isMatch = picomatch(paths, { dot: true });
  return (path) => path !== '' && (isMatch(path) || paths.some((named) => `${path}/`.startsWith(`${named}/`)));
}

/** Says which task each test file belongs to. */
export interface Owners {
  /** Whether the task names any tests of its own. */
  readonly declared: boolean;
  readonly isOwn: PathTest;
  /** The other unfinished task that the file belongs to. A file that is also the task's own has none. */
  sibling(file: string): string | undefined;
}

export function ownersOf(own: readonly string[], excuse: Excuse): Owners {
  const isOwn = matching(own);
  const siblings = excuse.map(({ task, tests }) => ({ task, owns: matching(tests) }));
  return {
    declared: own.length > 0,
    isOwn,
    sibling: (file) => (isOwn(file) ? undefined : siblings.find(({ owns }) => owns(file))?.task),
  };
}

/** The task's `tests`, or else DARE's conventional place if a file is there. */
export function ownGlobs(
  check: Pick<CheckOf<'baseline'>, 'tests' | 'conventional'>,
  files: readonly string[],
): string[] {
  if (check.tests.length > 0) return check.tests;
  return files.some(matching(check.conventional)) ? check.conventional : [];
}
