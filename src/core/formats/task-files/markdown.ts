import MarkdownIt from 'markdown-it';
import { withoutColours } from '../../base/text.js';

/** A list item that begins with a checkbox. Lines count from 1. */
export interface Box {
  readonly line: number;
  readonly lastLine: number;
  /** What stands between the brackets. */
  readonly sign: string;
  /** Kiro writes `- [ ]*`. */
  readonly isOptional: boolean;
  /** Its first paragraph, on one line. */
  readonly text: string;
  /** The lines of the item after that paragraph, nested boxes included. */
  readonly body: string;
  /** The lines of the body that are outside the nested boxes, and not blank. */
  readonly ownLines: readonly string[];
  readonly children: readonly Box[];
  readonly section: Section;
  /** The last line of prose above it in its section. */
  readonly lead: string;
}

export interface Section {
  readonly level: number;
  readonly heading: string;
  readonly outer?: Section;
  /** Its lines up to the next heading, without the boxes. */
  readonly prose: string[];
}

export interface Outline {
  /** The boxes that are not inside another. */
  readonly boxes: readonly Box[];
  readonly sections: readonly Section[];
  /** Lines that look like a task, but which Markdown does not take for a list item. */
  readonly strays: readonly number[];
}

type Token = ReturnType<InstanceType<typeof MarkdownIt>['parse']>[number];

/** `[P]` and `[1]` are labels, and `[x](…)` is a link. */
const BOX = /^\\?\[(\s*|\s*(?:x|[^\p{L}\p{N}\s\]\\]\ufe0f?)\s*)\\?\](?![([])(\\?\*(?=\s))?\s*/iu;
const LOOKS_LIKE_BOX = /^[\s>]*(?:(?:[-*+•–—]|\d+[.)]|#+)\s*)?(?:\[[ x]\](?![([])|[☐☑☒])\s*\S/i;
const FRONT_MATTER = /^---[ \t]*\n[\w#][^\n]*\n(?:[^\n]*\n)*?---[ \t]*(?=\n)/;

function linesOf(typed: string): string[] {
  const text = withoutColours(typed)
    .replace(/\r\n?/g, '\n')
    .replace(/[\u00a0\u2007\u202f]/g, ' ');
  return text.replace(FRONT_MATTER, (matter) => matter.replace(/[^\n]/g, '')).split('\n');
}

function dedent(lines: readonly string[]): string {
  const indent = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return lines
    .map((line) => line.slice(indent).trimEnd())
    .join('\n')
    .trim();
}

/**
 * Samples and comments may hold boxes. A fence that is never closed is a mistake, and would hide the tasks after it.
 */
function isQuotation({ type, content, map, markup }: Token, lines: readonly string[]): boolean {
  if (type === 'html_block') return /^\s*<!--/.test(content) && content.includes('-->');
  const [start = 0, end = 0] = map ?? [];
  return type === 'fence' && end - 1 > start && (lines[end - 1] ?? '').includes(markup);
}

export function outlineOf(text: string): Outline {
  const lines = linesOf(text);
  // People indent lists freely, so an indented line is never taken for code.
  const tokens = new MarkdownIt({ html: true }).disable(['code', 'inline']).parse(lines.join('\n'), {});
  let section: Section = { level: 0, heading: '', prose: [] };
  const sections = [section];
  const boxes: Box[] = [];
  const open: { end: number; children: Box[]; close(): void }[] = [];
  const explained = new Set<number>();
  let proseFrom = 0;
  const takeProse = (until: number, next: number): void => {
    for (const line of lines.slice(proseFrom, until)) section.prose.push(line);
    proseFrom = next;
  };
  const closeUpTo = (line: number): void => {
    while ((open.at(-1)?.end ?? Infinity) <= line) open.pop()?.close();
  };

  for (const [place, token] of tokens.entries()) {
    if (!token.map) continue;
    const [start, end] = token.map;
    closeUpTo(start);
    if (isQuotation(token, lines)) for (let line = start; line < end; line++) explained.add(line);
    if (token.type === 'heading_open' && token.level === 0) {
      takeProse(start, end);
      const level = Number(token.tag.slice(1));
      let outer = section;
      while (outer.outer && outer.level >= level) outer = outer.outer;
      section = { level, heading: tokens[place + 1]?.content ?? '', outer, prose: [] };
      sections.push(section);
    }
    const first = token.type === 'list_item_open' && tokens[place + 1]?.type !== 'list_item_close' && tokens[place + 2];
    const match = first && first.type === 'inline' && BOX.exec(first.content);
    if (!first || !match) continue;
    explained.add(first.map?.[0] ?? start);
    if (open.length === 0) takeProse(start, end);
    const bodyStart = Math.max(first.map?.[1] ?? 0, start + 1);
    const siblings = open.at(-1)?.children ?? boxes;
    const children: Box[] = [];
    const box = {
      line: start + 1,
      lastLine: end,
      sign: match[1]?.trim() ?? '',
      isOptional: match[2] !== undefined,
      text: first.content.slice(match[0].length).replace(/\s*\n\s*/g, ' '),
      body: dedent(lines.slice(bodyStart, end)),
      children,
      section,
      lead: section.prose.findLast((line) => line.trim()) ?? '',
    };
    const close = (): void => {
      const starts = [bodyStart, ...children.map(({ lastLine }) => lastLine)];
      const gaps = starts.flatMap((from, gap) => lines.slice(from, (children[gap]?.line ?? end + 1) - 1));
      siblings.push({ ...box, ownLines: gaps.map((line) => line.trim()).filter(Boolean) });
    };
    open.push({ end, children, close });
  }
  closeUpTo(lines.length);
  takeProse(lines.length, lines.length);
  const strays = lines.flatMap((line, index) => (!explained.has(index) && LOOKS_LIKE_BOX.test(line) ? index + 1 : []));
  return { boxes, sections, strays };
}
