import { itemOf, titleOf, withCriteria } from './boxes.js';
import { type Format, type Item, paragraphs, type Reporter } from './format.js';
import type { Box, Outline, Section } from './markdown.js';

const ID = String.raw`T\d{2,}[a-z]?(?:[.-]\d+[a-z]?)?`;
/** The id may be bold or in brackets, and labels such as `[P]` and `[US1]` follow it. */
const TASK = new RegExp(String.raw`^[*[]*(${ID})\b[*\]:.]*\s*((?:[*\`]*\[[\w ,-]+\](?!\()[*\`]*\s*)*)(?:[-–—:]\s+)?`);
/** "T001-T006: set-up" sums up other tasks, and is none itself. */
const RANGE = new RegExp(String.raw`^[*[]*${ID}[–-]${ID}\b`);
const DEPENDS = /\b(?:depends on|blocked by)[\s:*]*((?:T\d+\w*|and|[\s,&+–-])+)/gi;
const PATH = /[\w@.-]+(?:\/[\w@.-]+)+\.\w+/g;

interface Step {
  readonly item: Item;
  readonly section: Section;
  readonly isParallel: boolean;
  /** Its files, if all that it names are tests. */
  readonly tests: readonly string[];
}

const phaseOf = (section: Section): Section => (section.level > 2 && section.outer ? phaseOf(section.outer) : section);

/** What "depends on T012, T014-T016" names. An id that is nested in another task stands for that task. */
function declared({ text, body }: Box, owners: ReadonlyMap<string, string>): string[] {
  const ids = [...owners.keys()];
  const lists = [...`${text}\n${body}`.matchAll(DEPENDS)].map(([, list = '']) => list);
  const named = [...lists.join(',').matchAll(/(T\d+\w*)(?:\s*[–-]\s*(T\d+\w*))?/g)].flatMap(
    ([, from = '', to = from]) =>
      owners.has(from) && owners.has(to) ? ids.slice(ids.indexOf(from), ids.indexOf(to) + 1) : [from, to],
  );
  return named.map((id) => owners.get(id) ?? id);
}

function stepsOf(boxes: readonly Box[], report: Reporter, isTestFile: (path: string) => boolean): Step[] {
  const idOf = (box: Box): string[] => TASK.exec(box.text)?.slice(1, 2) ?? [];
  const within = (box: Box): string[] => [...idOf(box), ...box.children.flatMap(within)];
  const owners = new Map(boxes.flatMap((box) => within(box).map((id) => [id, idOf(box)[0] ?? id] as const)));
  return boxes.map((box) => {
    const [prefix = '', id = '', labels = ''] = TASK.exec(box.text) ?? [];
    const item = itemOf(box, id, box.text.slice(prefix.length), report);
    const story = /US\d+/.exec(labels)?.[0];
    const prompt = paragraphs(story && `This is for user story ${story.slice(2)} of the specification.`, item.prompt);
    const paths = box.text.match(PATH) ?? [];
    return {
      item: { ...item, prompt, dependsOn: declared(box, owners).filter((other) => other !== id) },
      section: box.section,
      isParallel: labels.includes('[P]'),
      tests: paths.every(isTestFile) ? paths : [],
    };
  });
}

/**
 * Tests are often tasks of their own, which must fail until the code is written. They are given to the last task of
 * their phase, so that they may be red until then. A phase of nothing but tests passes them on to the next.
 */
function withTestOwners(steps: readonly Step[]): Step[] {
  const owned = [...steps];
  let waiting: number[] = [];
  for (const [place, step] of steps.entries()) {
    if (step.tests.length > 0) waiting.push(place);
    const next = steps[place + 1];
    if (next && phaseOf(next.section) === phaseOf(step.section)) continue;
    const phase = phaseOf(step.section);
    const last = steps.findLastIndex(
      (other, at) => at <= place && other.tests.length === 0 && phaseOf(other.section) === phase,
    );
    const owner = steps[last];
    if (!owner) continue;
    const writers = waiting.flatMap((at) => (at < last && steps[at] ? [{ at, step: steps[at] }] : []));
    waiting = [];
    if (writers.length === 0) continue;
    const note = `These tests may fail until task ${owner.item.id} is done. The build and the linter must still pass.`;
    for (const { at, step: writer } of writers)
      owned[at] = { ...writer, item: { ...writer.item, prompt: paragraphs(note, writer.item.prompt) } };
    // A path in a task is often relative to a package, and not to the root.
    const tests = [...new Set(writers.flatMap(({ step: writer }) => writer.tests.map((path) => `**/${path}`)))];
    // The tasks before it may have turned them green already.
    owned[last] = { ...owner, isParallel: false, item: { ...owner.item, tests, failToPass: false } };
  }
  return owned.map((step) => (step.tests.length > 0 ? { ...step, item: { ...step.item, failToPass: false } } : step));
}

/** Neighbours marked `[P]` under one heading run side by side. Everything else waits for what is above it. */
function inOrder(steps: readonly Step[]): Item[] {
  let before: string[] = [];
  let beside: string[] = [];
  return steps.map(({ item, section, isParallel, tests }, place) => {
    const previous = steps[place - 1];
    const isSameKind = previous?.section === section && previous.tests.length > 0 === tests.length > 0;
    if (!(isParallel && previous?.isParallel && isSameKind)) [before, beside] = [beside, []];
    beside.push(item.id);
    return { ...item, dependsOn: [...before, ...item.dependsOn] };
  });
}

export const specKit: Format<Outline> = {
  name: 'spec-kit',
  recognises: ({ boxes }) => boxes.some(({ text }) => TASK.test(text)),
  read(outline, report, { isTestFile }) {
    const isTask = ({ text }: Box): boolean => TASK.test(text) && !RANGE.test(text);
    const tasks = inOrder(withTestOwners(stepsOf(outline.boxes.filter(isTask), report, isTestFile)));
    const others = outline.boxes.filter((box) => !isTask(box));
    const items = withCriteria(tasks, others, 'have no id such as T001', report);
    return { title: titleOf(outline), items, specs: ['spec.md', 'plan.md'] };
  },
};
