import { plural } from '../../base/text.js';
import type { Course } from '../../workflows/publishing/course.js';
import type { Lesson } from '../../workflows/publishing/lessons.js';

/** A picture with more than this is unreadable. */
const MAX_STOPS = 60;
const MAX_LINKS = 200;
const MAX_WAVES = 10;

export interface Stop {
  readonly kind: 'commit' | 'unit' | 'milestone' | 'wave';
  readonly label: string;
  readonly note: string;
  /** The index of its lesson. */
  readonly lesson?: number;
}

/** The path from the base commit to the result. A link joins two indexes of `stops`. */
export interface Outline {
  readonly stops: readonly Stop[];
  readonly links: readonly (readonly [from: number, to: number])[];
}

function byUnit({ lessons, milestones }: Course): Outline {
  const places = new Map(lessons.map(({ id }, place) => [id, place]));
  const linksTo = (to: number, ids: readonly string[]): [number, number][] =>
    ids.flatMap((id) => places.get(id) ?? []).map((from) => [from, to]);
  const links = lessons.flatMap(({ parents }, place) => linksTo(place, parents));
  const stops = lessons.map(({ id, title, change }, lesson): Stop => {
    const changed = change ? `${plural(change.files.length, 'file')} changed` : 'no change';
    return { kind: 'unit', label: id, note: title === id ? changed : title, lesson };
  });

  for (const { id, units, passed, after } of milestones) {
    const own = new Set(units);
    const inside = lessons.filter((lesson) => own.has(lesson.id));
    const builtOn = new Set(inside.flatMap(({ parents }) => parents));
    links.push(
      ...linksTo(
        stops.length,
        units.filter((unit) => !builtOn.has(unit)),
      ),
    );
    for (const first of inside.filter(({ parents }) => !parents.some((parent) => own.has(parent)))) {
      if (after !== undefined) links.push([lessons.length + after, lessons.indexOf(first)]);
    }
    stops.push({ kind: 'milestone', label: id, note: passed?.unjudged ? 'proofs held' : 'validated' });
  }
  return { stops, links };
}

/** Units of about the same depth in the graph are one stop. */
function byWave(lessons: readonly Lesson[]): Outline {
  const depth = lessons.reduce((deepest, { rank }) => Math.max(deepest, rank), 0) + 1;
  const sizes: number[] = Array(Math.min(depth, MAX_WAVES)).fill(0);
  for (const { rank } of lessons) {
    const wave = Math.floor((rank * sizes.length) / depth);
    sizes[wave] = (sizes[wave] ?? 0) + 1;
  }
  return {
    stops: sizes.map((size, wave) => ({ kind: 'wave', label: `Wave ${wave + 1}`, note: plural(size, 'unit') })),
    links: sizes.slice(1).map((_, wave) => [wave, wave + 1]),
  };
}

export function outlineOf(course: Course): Outline {
  const { lessons, milestones, base, result } = course;
  const detailed = lessons.length + milestones.length <= MAX_STOPS ? byUnit(course) : undefined;
  const { stops, links } = detailed && detailed.links.length <= MAX_LINKS ? detailed : byWave(lessons);
  const [start, end] = [stops.length, stops.length + 1];
  const firsts = [...stops.keys()].filter((place) => !links.some(([, to]) => to === place));
  const lasts = [...stops.keys()].filter((place) => !links.some(([from]) => from === place));
  return {
    stops: [
      ...stops,
      { kind: 'commit', label: 'Start', note: base.commit.slice(0, 8) },
      { kind: 'commit', label: 'Result', note: result.commit.slice(0, 8) },
    ],
    links: [
      ...links,
      ...firsts.map((place) => [start, place] as const),
      ...(stops.length > 0 ? lasts : [start]).map((place) => [place, end] as const),
    ],
  };
}
