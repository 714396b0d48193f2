import { findInstructions } from '../../../../core/analysis/instructions.js';
import { fromFindings } from '../../../../core/schema/values/check-result.js';
import type { Check } from '../context/context.js';

export const instructionsCheck: Check<'instructions'> = async ({ base, task }, { trees, tree }) => {
  const changes = (await trees.changes(base, tree)).filter(({ addedLines }) => addedLines.length > 0);
  const [texts, oldTexts] = await Promise.all([
    trees.readMany(
      tree,
      changes.map(({ path }) => path),
    ),
    trees.readMany(
      base,
      changes.map(({ oldPath }) => oldPath),
    ),
  ]);
  const findings = changes.flatMap(({ path, oldPath, addedLines }) =>
    findInstructions({
      path,
      addedLines,
      text: texts.get(path) ?? '',
      knownText: `${task}\n${oldTexts.get(oldPath) ?? ''}`,
    }),
  );
  return fromFindings(findings, 'nothing in the change speaks to the examiner');
};
