import { asWritten, idMaker, itemOf } from './boxes.js';
import { type Item, inSequence, paragraphs, type Reporter } from './format.js';
import type { Box } from './markdown.js';

/** `1.`, `1.2`, `1.2a` or `**1.2**`. A bare number is the start of a sentence, as in "404 page". */
const NUMBER = /^(\*\*)?(\d+[a-z]?(?:\.\d+[a-z]?)+|\d+[a-z]?(?=[.)](?:\s|\*)))[.):]?(\*\*)?(?:\s+|$)/;
/** Kiro's `_Requirements: 1.2, 3.4_`, in any language. */
const REFERENCE = /^[-*+_\s]*\p{L}+[*_]*\s*[:：][\d\s.,_*–-]+$/u;

export const numberOf = ({ text }: Box): string | undefined => NUMBER.exec(text)?.[2];

function withoutNumber({ text }: Box): string {
  return text.replace(NUMBER, (_, opening, __, closing) => (opening && !closing ? opening : ''));
}

/** Puts `2.1` under `2` even where it is not indented. */
function nestByNumber(boxes: readonly Box[]): Box[] {
  const nested: Box[] = [];
  for (const box of boxes) {
    const last = nested.at(-1);
    if (last && numberOf(last) && numberOf(box)?.startsWith(`${numberOf(last)}.`)) {
      const body = paragraphs(last.body, asWritten(box));
      nested[nested.length - 1] = { ...last, body, children: [...last.children, box] };
    } else nested.push(box);
  }
  return nested;
}

/** A box with instructions of its own is one task with steps, since nobody would carry them out for a group. */
function isGroup(box: Box): boolean {
  const hasInstructions = box.ownLines.some((line) => !REFERENCE.test(line));
  return !hasInstructions && box.children.every(numberOf) && box.children.some((child) => !child.isOptional);
}

/** The tasks of a list that is worked through from top to bottom. */
export function numberedItems(boxes: readonly Box[], report: Reporter): Item[] {
  const idFrom = idMaker();
  const used = new Set<string>();
  const groups: Item[] = [];
  const steps: Item[] = [];
  const idOf = (box: Box): string => {
    const number = numberOf(box);
    if (number === undefined) return idFrom(box.text);
    if (!used.has(number)) return used.add(number) && number;
    const id = `${number}-${idFrom(withoutNumber(box))}`;
    report.warn(box.line, `the number ${number} is used twice, so this task is called "${id}"`);
    return id;
  };
  const add = (box: Box, parent: string | undefined): void => {
    const hasParts = isGroup(box);
    const item = {
      ...itemOf(hasParts ? { ...box, children: [] } : box, idOf(box), withoutNumber(box), report),
      parent,
    };
    if (!hasParts) return void steps.push(item);
    groups.push({ ...item, prompt: paragraphs(withoutNumber(box), ...box.ownLines) });
    for (const child of nestByNumber(box.children)) add(child, item.id);
  };
  for (const box of nestByNumber(boxes)) add(box, undefined);
  return [...groups, ...inSequence(steps)].sort((a, b) => a.line - b.line);
}
