/** The end of a text, where a failing tool puts its error. The ellipsis counts towards the limit. */
export function tail(text: string, maxChars: number): string {
  return text.length <= maxChars ? text : `…${text.slice(text.length - maxChars + 1)}`;
}

const CUT_NOTICE = '… [truncated]';

/** The start of a text. The notice counts towards the limit. */
export function head(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  return `${text.slice(0, Math.max(0, maxChars - CUT_NOTICE.length))}${CUT_NOTICE}`.slice(0, maxChars);
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** The first few names, and how many more there are. */
export function listSome(names: readonly string[], shown = 5): string {
  const more = names.length - shown;
  return more > 0 ? `${names.slice(0, shown).join(', ')} and ${more} more` : names.join(', ');
}

/** An argv as a person would type it. For display only: commands never pass through a shell. */
export function showCommand(argv: readonly string[]): string {
  const quoted = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;
  return argv.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : quoted(word))).join(' ');
}

/** A Markdown code block that no backticks in the text can close. */
export function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}\n${text}\n${fence}`;
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what must not reach a terminal
const CONTROLS = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

/** Text that cannot move the cursor, colour what follows or reorder a line. */
export function printable(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(CONTROLS, '\ufffd');
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour code begins with one
const COLOURS = /\x1b\[[0-9;?]*[a-z]/gi;

export const withoutColours = (text: string): string => text.replace(COLOURS, '');

export function oneLine(text: string, maxChars = 200): string {
  const line = printable(text.replace(/\s+/g, ' ').trim());
  return line.length <= maxChars ? line : `${line.slice(0, maxChars - 1)}…`;
}

/** Enough of a git object's id to name it. */
export function shortId(id: string): string {
  return id.slice(0, 12);
}

/** The end of a sentence that gives a reason, if there is one. */
export function because(reason: string | undefined): string {
  return reason ? `: ${reason}` : '';
}

export function showDuration(ms: number): string {
  if (ms < 1000) return `${ms}ms`;
  const seconds = Math.round(ms / 1000);
  return seconds < 60
    ? `${(ms / 1000).toFixed(1)}s`
    : `${Math.floor(seconds / 60)}m${String(seconds % 60).padStart(2, '0')}s`;
}
