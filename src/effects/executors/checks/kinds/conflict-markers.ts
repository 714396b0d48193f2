import { markerFindings } from '../../../../core/analysis/conflicts.js';
import { fromFindings } from '../../../../core/schema/values/check-result.js';
import type { Check } from '../context/context.js';
/** Looks at every changed file, since a file with markers may have been moved or copied. */
export const conflictMarkersCheck: Check<'conflict-markers'> = async ({ base, work, files }, { trees, tree }) => {
  const changes = (await trees.changes(base, tree)).filter(({ status }) => status !== 'deleted');
  const paths = changes.map(({ path }) => path);
  const [now, ...sides] = await Promise.all(
    [tree, base, work].map((side) => trees.readMany(side, [...paths, ...changes.map(({ oldPath }) => oldPath)])),
  );
  const findings = changes.flatMap(({ path, oldPath }) =>
    markerFindings({
      path,
      text: now?.get(path) ?? '',
      sides: sides.map((side) => side.get(path) ?? side.get(oldPath) ?? ''),
      hadConflict: files.includes(path),
    }),
  );
  return fromFindings(findings, 'no conflict marker is left');
};
