import type { Finding } from '../../../schema/values/check-result.js';

/** A file that the work added or changed. */
export interface Edit {
  readonly path: string;
  /** `undefined` for a new file. */
  readonly before: string | undefined;
  readonly after: string;
  readonly addedLines: readonly number[];
}

/** `paths` holds every changed path, including those that no rule reads. */
export interface HarnessRule {
  reads(path: string): boolean;
  findings(edit: Edit, paths: readonly string[]): Finding[];
}

/** The added lines that match, but for those that the file already had and that only moved. */
export function newLines({ before = '', after, addedLines }: Edit, pattern: RegExp): number[] {
  const lines = after.split('\n');
  const old = new Set(before.split('\n').map((line) => line.trim()));
  return addedLines.filter((number) => {
    const line = lines[number - 1] ?? '';
    return pattern.test(line) && !old.has(line.trim());
  });
}
