import { groupBy, indexBy } from '../../../base/group-by.js';
import { memoize } from '../../../base/memoize.js';
import { type ChangedFile, touches } from '../files/file.js';
import type { Code, CodeOf } from '../syntax/code.js';
import { declarationsIn } from '../syntax/declarations.js';
import { bareParameter, lastName, namesIn } from '../syntax/reading.js';
import type { Outcome } from './decisions.js';
import type { Example } from './examples.js';

/** A changed function that returns something. */
export interface Subject {
  readonly file: ChangedFile;
  readonly code: CodeOf<'function'>;
  readonly params: readonly string[];
  readonly isMethod: boolean;
  readonly returns: readonly Outcome[];
  /** Those that call it. Reading the tests is costly, so ask only once the source has given cause. */
  examples(): readonly Example[];
}

const examplesAbout = memoize((examples: readonly Example[]) =>
  indexBy(examples, ({ calls, fact }) => [...calls, lastName(fact.actual)]),
);

export function subjectsIn(
  file: ChangedFile,
  outcomes: readonly Outcome[],
  examples: () => readonly Example[],
): Subject[] {
  const methods = new Set<Code>(
    declarationsIn(file.code)
      .filter(({ symbol }) => symbol.includes('.'))
      .map(({ code }) => code),
  );
  const returnsByOwner = groupBy(
    outcomes.filter(({ kind }) => kind === 'return'),
    ({ owner }) => owner,
  );
  return [...returnsByOwner].flatMap(([code, returns]) => {
    if (!code?.name || !touches(file.addedLines, code.span)) return [];
    const own = (): readonly Example[] => examplesAbout(examples())(code.name);
    const params = code.parts.slice(1).flatMap((param) => [...namesIn(bareParameter(param))]);
    return [{ file, code, params, isMethod: methods.has(code), returns, examples: own }];
  });
}
