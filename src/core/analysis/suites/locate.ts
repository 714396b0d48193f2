import { groupBy } from '../../base/group-by.js';

const segmentsOf = (path: string): string[] =>
  path
    .replace(/\.[^./]+$/, '')
    .split('/')
    .reverse();

/**
 * Finds the file of the tree that a runner means. Its path may be relative to a package of the project, or name
 * the compiled copy (`dist/a.test.js` for `src/a.test.ts`), so the longest common ending wins.
 */
export function locator(files: readonly string[]): (reported: string) => string {
  const known = new Set(files);
  const byStem = groupBy(files, (file) => segmentsOf(file)[0]);
  return (reported) => {
    if (reported === '' || known.has(reported)) return reported;
    const wanted = segmentsOf(reported);
    const likeness = (file: string): number => {
      const segments = segmentsOf(file);
      return segments.filter((segment, index) => segment === wanted[index]).length;
    };
    const [best] = (byStem.get(wanted[0]) ?? []).toSorted((a, b) => likeness(b) - likeness(a));
    return best ?? reported;
  };
}
