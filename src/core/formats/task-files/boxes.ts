import { head, listSome, oneLine } from '../../base/text.js';
import { headed, type Item, type Mark, paragraphs, type Reporter } from './format.js';
import type { Box, Outline, Section } from './markdown.js';

const CONTEXT_CHARS = 8000;
const TITLE_CHARS = 100;
const CRITERIA = /^\W*(?:[\d.]+\s*)?(?:(?:acceptance|success|exit) criteria|definition of done)\b/i;

export function markOf({ sign, text, line }: Box, report: Reporter): Mark {
  if (/^[x✓✔✅]/iu.test(sign)) return 'finished';
  // Editors write `-`, `~` or `/` while a task is under way.
  if (/^[-~/]?$/.test(sign)) return /^~~[^~]+~~[^~]*$/.test(text) ? 'dropped' : 'open';
  return report.fault(line, `unknown mark "[${sign}]"`, 'write [x] if the task is finished, and [ ] if it is not');
}

function enclosing(section: Section): Section[] {
  return section.outer ? [...enclosing(section.outer), section] : [section];
}

/** The headings above a task, each with what it says outside its tasks. */
function contextOf(section: Section): string {
  const parts = enclosing(section).map(({ heading, prose }) =>
    paragraphs(heading && `### ${heading}`, prose.filter((line) => !/^\s*---+\s*$/.test(line)).join('\n')),
  );
  return paragraphs(...parts.map((part) => head(part, CONTEXT_CHARS))).replace(/\n{3,}/g, '\n\n');
}

export function asWritten({ sign, isOptional, text, body }: Box): string {
  const nested = body && `\n${body.replace(/^(?=.)/gm, '  ')}`;
  return `- [${sign || ' '}]${isOptional ? '*' : ''} ${text}${nested}`;
}

const hasOptional = (box: Box): boolean => box.children.some((child) => child.isOptional || hasOptional(child));

/** `text` is the box's text without its id and labels. Nested boxes are steps of this one task. */
export function itemOf(box: Box, id: string, text: string, report: Reporter): Item {
  if (!text.trim() && !box.body) report.fault(box.line, 'a task has no text', 'say what is to be done, or remove it');
  const mark = markOf(box, report);
  const isSkipped = box.isOptional && mark === 'open';
  const step = box.children.find((child) => !child.isOptional && markOf(child, report) === 'open');
  if (mark === 'finished' && step)
    report.warn(step.line, `this step is not ticked, but its task "${id}" is, so it counts as finished`);
  return {
    id,
    line: box.line,
    title: oneLine(text.replaceAll('**', '').trim() || id, TITLE_CHARS),
    prompt: paragraphs(
      text,
      box.body,
      hasOptional(box) && 'Steps marked `*` are optional.',
      headed('Where this task stands in the list', contextOf(box.section)),
    ),
    dependsOn: [],
    mark: isSkipped ? 'dropped' : mark,
    reason: isSkipped ? 'optional' : 'struck out',
  };
}

/** Ids come from the first words, so they stay the same when lines are added, moved or ticked. */
export function idMaker(): (text: string) => string {
  const counts = new Map<string, number>();
  return (text) => {
    const plain = text.replace(/\]\([^)]*\)/g, '').normalize();
    const words = plain.toLowerCase().match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? ['task'];
    const slug = [...words.slice(0, 5).join('-')].slice(0, 40).join('').replace(/-$/, '');
    const count = (counts.get(slug) ?? 0) + 1;
    counts.set(slug, count);
    return count === 1 ? slug : `${slug}_${count}`;
  };
}

/** Boxes under a heading or a label such as "Acceptance criteria" say when the work is done, and are not work. */
export function isCriterion({ section, lead }: Box): boolean {
  const isLabel = CRITERIA.test(lead) && /[:*]\s*$/.test(lead);
  return isLabel || enclosing(section).some(({ heading }) => CRITERIA.test(heading));
}

/** Adds boxes that are not tasks to the prompts, so that they are not lost. */
export function withCriteria(items: readonly Item[], boxes: readonly Box[], why: string, report: Reporter): Item[] {
  const [first] = boxes;
  if (!first) return [...items];
  const hint = 'write each task as a checkbox of its own, with its criteria nested under it';
  if (items.length === 0) report.fault(first.line, `no checkbox is a task, because they ${why}`, hint);
  const lines = listSome(boxes.map(({ line }) => String(line)));
  report.warn(first.line, `checkboxes that ${why} are read as criteria, and not as tasks: lines ${lines}`);
  const criteria = head(boxes.map(({ text }) => `- ${text}`).join('\n'), CONTEXT_CHARS);
  const section = headed('Criteria for the whole list, of which this task is only a part', criteria);
  return items.map((item) => ({ ...item, prompt: paragraphs(item.prompt, section) }));
}

export function titleOf({ sections }: Outline): string | undefined {
  return sections.find(({ level }) => level === 1)?.heading;
}
