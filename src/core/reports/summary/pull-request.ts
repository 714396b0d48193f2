import { oneLine } from '../../base/text.js';
import { BODY_CHARS, renderSummary } from './markdown.js';
import type { Summary } from './summary.js';

const BEGIN = '<!-- alembic: the summary begins; `alembic pr` rewrites it -->';
const END = '<!-- alembic: the summary ends -->';
const TITLE_CHARS = 200;

/** A run of one task is better named by that task than by its file. */
export function pullRequestTitle({ run, tasks }: Summary): string {
  const [only] = tasks.length === 1 ? tasks : [];
  return oneLine(only && only.title !== only.id ? only.title : run.title, TITLE_CHARS) || run.branch;
}

/** What people wrote around the summary stays. A marker counts only on a line of its own, where no quoted text stands. */
export function pullRequestBody(summary: Summary, present = ''): string {
  const lines = present.split(/\r?\n/);
  const [begin, end] = [lines.indexOf(BEGIN), lines.lastIndexOf(END)];
  const isMarked = begin >= 0 && end > begin;
  const above = (isMarked ? lines.slice(0, begin) : lines).join('\n').trimEnd();
  const below = isMarked
    ? lines
        .slice(end + 1)
        .join('\n')
        .trim()
    : '';
  const around = (text: string): string => [above, BEGIN, text, END, below].filter(Boolean).join('\n\n');
  return around(renderSummary(summary, BODY_CHARS - around(' ').length));
}
