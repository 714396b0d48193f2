import { markerFindings, unmarkedConflictFindings } from '../../../../core/analysis/conflicts.js';
import { fromFindings } from '../../../../core/schema/values/check-result.js';
import type { Check } from '../context/context.js';
import { pathsOf } from '../suites/grafts.js';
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
  const texts = await Promise.all([base, work].map((side) => trees.readMany(side, files)));
  const changed = await Promise.all([base, work].map(async (side) => pathsOf(await trees.changes(side, tree))));
  const unmarked = files.flatMap((path) =>
    unmarkedConflictFindings({
      path,
      sides: texts.map((side) => side.get(path)),
      isAsOn: changed.map((paths) => !paths.includes(path)),
    }),
  );
  return fromFindings([...findings, ...unmarked], 'no conflict marker is left');
};
