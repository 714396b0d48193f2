import type { CheckOf } from '../../schema/values/check-definition.js';
import type { TestId } from '../../schema/values/check-result.js';
import { isProse, roleOf } from '../paths/paths.js';
import type { Contrast } from './evidence.js';
import { keyOf, WHOLE_FILE, withStatus } from './report.js';

// One test turning green is evidence for one task. When sibling tasks are written together, the first to be checked
// sees all their tests turn green. So tests are not assigned first come, first served: there only has to be some
// assignment that gives each task its own.

/** The tests that were the evidence of tasks which landed after this one became ready. */
export type Used = NonNullable<CheckOf<'fail-to-pass'>['used']>;

/**
 * Bipartite matching: whether the last list can get an item of its own while every other list that could have one keeps
 * one.
 */
function hasSpare(lists: readonly (readonly string[])[]): boolean {
  const holders = new Map<string, readonly string[]>();
  const give = (list: readonly string[], seen: Set<string>): boolean =>
    list.some((item) => {
      if (seen.has(item)) return false;
      seen.add(item);
      const holder = holders.get(item);
      if (holder && !give(holder, seen)) return false;
      holders.set(item, list);
      return true;
    });
  return lists.map((list) => give(list, new Set())).at(-1) ?? false;
}

/** Whether one of the task's named or frozen tests is not needed as another task's evidence. */
export function hasSpareTest(tests: readonly TestId[], used: Used): boolean {
  const others = used.map((other) => other.tests.map(keyOf));
  const names = (test: TestId): string[] =>
    test.name === WHOLE_FILE
      ? used.flatMap((other) => other.tests.filter(({ file }) => file === test.file).map(keyOf))
      : [];
  const own = tests.flatMap((test) => (names(test).length > 0 ? names(test) : [keyOf(test)]));
  return hasSpare([...others, own]);
}

/**
 * The tests that turned green between the task's becoming ready and now, if other tasks do not need them all. Nothing
 * ties a task that names no tests to one test rather than another, so it needs a whole file.
 */
export function spareEvidence(turned: TestId[], { owners, touched }: Contrast, used: Used): TestId[] {
  if (owners.declared) return hasSpareTest(turned, used) ? turned : [];

  const writtenTests = [...touched].filter((path) => roleOf(path) === 'test');
  const filesOf = (tests: readonly TestId[]): string[] => [
    ...new Set(tests.flatMap(({ file }) => (file === '' && writtenTests.length > 0 ? writtenTests : [file]))),
  ];
  const named = new Set(used.flatMap((other) => (other.named ? other.tests.map(({ file }) => file) : [])));
  const free = turned.filter(({ file }) => file === '' || (!named.has(file) && !owners.sibling(file)));
  const pool = filesOf(free);
  const others = used
    .filter((other) => !other.named || other.tests.some(({ file }) => file === ''))
    .map((other) => filesOf(other.tests).filter((file) => pool.includes(file)))
    // A task whose file is gone may have had it renamed to any of these.
    .map((files) => (files.length > 0 ? files : [...pool]));
  return hasSpare([...others, pool]) ? free : [];
}

/**
 * False if a change to docs alone can have no spare evidence, even should every test that its siblings wrote or used
 * have been red. No run on the earlier source is then needed to find out.
 */
export function mayHaveSpare(onBase: Contrast, changedEarlier: ReadonlySet<string>, used: Used): boolean {
  const { after, owners, touched } = onBase;
  if (owners.declared || touched.size === 0 || ![...touched].every(isProse)) return true;
  const files = new Set(['', ...changedEarlier, ...used.flatMap(({ tests }) => tests.map(({ file }) => file))]);
  const candidates = withStatus(after, 'passed').filter(({ file }) => files.has(file));
  return spareEvidence(candidates, { ...onBase, touched: changedEarlier }, used).length > 0;
}
