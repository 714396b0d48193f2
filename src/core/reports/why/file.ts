import { listSome, shortId } from '../../base/text.js';
import type { Entry } from '../../schema/events/table.js';
import type { Landing } from '../audit/landings.js';
import type { Touch } from '../summary/files.js';
import { evidenceLines, UNVERIFIED } from './evidence.js';

export interface FileLanding {
  readonly landing: Landing;
  readonly touches: readonly Touch[];
}

/** A folder matches everything in it. */
const isAt = (wanted: string, path: string | undefined): boolean =>
  path !== undefined && (wanted === '.' || path === wanted || path.startsWith(`${wanted}/`));

/** Newest first. `touches` is by commit. */
export function landingsAt(
  path: string,
  landings: readonly Landing[],
  touches: ReadonlyMap<string, Touch[]>,
): FileLanding[] {
  return landings
    .filter(({ trailers }) => trailers)
    .map((landing) => ({
      landing,
      touches: (touches.get(landing.rev.commit) ?? []).filter((one) => isAt(path, one.path) || isAt(path, one.from)),
    }))
    .filter((found) => found.touches.length > 0)
    .reverse();
}

/** The tasks that submitted a change to the path, whether or not it landed. */
export function tasksThatTried(path: string, entries: readonly Entry[]): string[] {
  const tasks = entries.flatMap((entry) =>
    entry.type === 'work.submitted' && entry.data.work?.files.some((file) => isAt(path, file)) ? entry.data.task : [],
  );
  return [...new Set(tasks)];
}

function landingLines({ landing, touches }: FileLanding): string[] {
  const { task, attempt, rev, line, trial, unverified } = landing;
  const acts = touches.map(({ status, path, from }) => `${status} ${from === undefined ? '' : `${from} to `}${path}`);
  return [
    `Task ${task} ${listSome(acts)}: attempt ${attempt} landed as ${shortId(rev.commit)} (line ${line}).`,
    ...(unverified ? [UNVERIFIED[unverified]] : []),
    ...evidenceLines(trial),
  ];
}

/** Which tasks changed a file, and on what evidence, in sentences. */
export function whyFile(path: string, found: readonly FileLanding[], tried: readonly string[]): string[] {
  const inVain = tried.filter((task) => !found.some(({ landing }) => landing.task === task));
  return [
    ...(found.length > 0 ? found.flatMap(landingLines) : [`No task has landed a change to ${path}.`]),
    ...(inVain.length > 0 ? [`Work for ${listSome(inVain)} changed it, but that change has not landed.`] : []),
  ];
}
