import { oneLine } from '../base/text.js';
import type { CommitStyle } from '../schema/events/runs.js';
import { isProse, isTestSide, roleOf } from './paths/paths.js';

const SUBJECT_CHARS = 72;
/** The types of Conventional Commits, as commitlint's usual config has them. */
const TYPES = ['build', 'chore', 'ci', 'docs', 'feat', 'fix', 'perf', 'refactor', 'revert', 'style', 'test'];
const CONVENTIONAL = new RegExp(`^(?:${TYPES.join('|')})(?:\\([^)]+\\))?!?: (?=\\S)`);
/** Such as `net: ` or `[docs] `. */
const PREFIXED = /^(?:\S+: |\[[^\]]+\])/;
/** A bug's title says what goes wrong. Taken for a feature, it would raise a release's minor version. */
const SYMPTOM =
  /\b(?:bug|regression|broken|wrong(?:ly)?|incorrect(?:ly)?|crash(?:es)?|panics|hangs|leaks|throws|fails)\b/i;
const ADDS = /^(?:add|allow|implement|support)\b/i;
/** A log shorter than this, with no types in it, shows no habit yet. */
const ENOUGH_SUBJECTS = 3;

const isMostly = (subjects: readonly string[], pattern: RegExp): boolean =>
  subjects.filter((subject) => pattern.test(subject)).length * 2 >= subjects.length;

/** `undefined` for a log that shows no style, or whose subjects begin with an area, for which a task's id stands. */
export function commitStyleOf(subjects: readonly string[]): CommitStyle | undefined {
  const typed = subjects.filter((subject) => CONVENTIONAL.test(subject));
  if (typed.length > 0 && isMostly(subjects, CONVENTIONAL)) {
    const descriptions = typed.map((subject) => subject.replace(CONVENTIONAL, ''));
    return { form: 'conventional', capitalised: !isMostly(descriptions, /^\P{Lu}/u) };
  }
  if (subjects.length < ENOUGH_SUBJECTS || isMostly(subjects, PREFIXED)) return undefined;
  return { form: 'plain', capitalised: isMostly(subjects, /^\p{Lu}/u) };
}

export interface Change {
  readonly id: string;
  readonly title: string;
  readonly files: readonly string[];
  /** It mends what the task landed before. */
  readonly isMend: boolean;
}

/** Only an ordinary word changes its case: `API` and `parseDate` stay as they are. */
function cased(text: string, { capitalised }: CommitStyle): string {
  return text.replace(/^\p{L}(?=\p{Ll}*(?: |$))/u, (first) =>
    capitalised ? first.toUpperCase() : first.toLowerCase(),
  );
}

function typeOf({ title, files, isMend }: Change): string {
  if (files.length > 0 && files.every(isProse)) return 'docs';
  if (files.length > 0 && files.every(isTestSide)) return 'test';
  const [verb = ''] = title.toLowerCase().split(/[^a-z]/);
  if (['fix', 'refactor', 'revert'].includes(verb)) return verb;
  if (isMend || (SYMPTOM.test(title) && !ADDS.test(title))) return 'fix';
  return files.some((file) => roleOf(file) === 'source') ? 'feat' : 'chore';
}

function subjectOf(change: Change, style: CommitStyle | undefined): string {
  const { id, isMend } = change;
  const title = oneLine(change.title);
  if (CONVENTIONAL.test(title))
    return isMend ? title.replace(/^feat/, 'fix').replace(/^(\w+(?:\([^)]+\))?)!/, '$1') : title;
  if (!style) return title === id ? id : `${id}: ${title}`;
  const words = title.replace(/(?<!\.)\.$/, '');
  if (style.form === 'plain') return title === id ? id : cased(words, style);
  const type = typeOf(change);
  return `${type}: ${cased(words.replace(new RegExp(`^${type}:? (?=\\S)`, 'i'), ''), style)}`;
}

export function commitSubject(change: Change, style: CommitStyle | undefined): string {
  return oneLine(subjectOf(change, style), SUBJECT_CHARS);
}
