import { groupBy } from '../base/group-by.js';
import { listSome, plural } from '../base/text.js';

// Linters and type checkers have no common report, but each names the file of a complaint, on its line or above it.

interface Complaint {
  /** Without numbers, since an edit above it moves it. */
  readonly key: string;
  readonly file: string;
  readonly text: string;
}

export interface LintOutput {
  readonly complaints: readonly Complaint[];
  /** Lines that report an error and name no file. */
  readonly errors: readonly string[];
  /** The totals that it gives, by noun. They also count what a tool leaves out of a long list. */
  readonly totals: ReadonlyMap<string, number>;
}

const PATH = /([\p{L}\p{N}_@./+[\]-]*[\p{L}\p{N}_])(:\d+|\(\d+,\d+\))?/gu;
const SOURCE_LINE = /^\s*>?[\s\d]*[|│](?!\s*(?:ERROR|WARNING)\b)/;
const ECHOED_COMMAND = /^[>$+] /;
const UNDER_FILE = /^\s*:?\d+(?::\d+)?\s+\S/;
const POINTER = /^\s*(?:-->|╭─|┌─|,-)/;
const PROGRESS =
  /^\s*(?:checking|compiling|linting|processing|no \w* ?(?:errors|issues))\b|\b(?:ok|passed|unchanged)\W*$/i;
const TOTAL = /\b(\d+) (?:previous )?(error|problem|issue|warning|violation|offense)s?\b/gi;
const ERROR = /\b(?:\w*error|fatal|fail(?:ed|ure)?|panic(?:ked)?|exception)\b/i;

const essence = (line: string): string =>
  line
    .replace(/\d+/g, '0')
    .replace(/([\s━─=-])\1*/g, '$1')
    .trim();
const lastWord = (path: string): string => path.split(/[/ ]/).at(-1) ?? path;

function fileNamedIn(line: string, names: ReadonlySet<string>): { file: string; hasLine: boolean } | undefined {
  for (const [, file = '', position] of line.matchAll(PATH)) {
    const hasExtension = /\.[a-z]\w*$/i.test(file);
    const isFile = names.has(lastWord(file))
      ? hasExtension || position || file.includes('/')
      : hasExtension && position;
    if (isFile) return { file, hasLine: position !== undefined };
  }
  return undefined;
}

/** `output` has paths relative to the project, whose files are `files`. */
export function readLintOutput(output: string, files: readonly string[]): LintOutput {
  const names = new Set(files.map(lastWord));
  const complaints: Complaint[] = [];
  const errors: string[] = [];
  const totals = new Map<string, number>();
  const add = (file: string, text: string): void =>
    void complaints.push({ key: `${file} ${essence(text)}`, file, text });
  let [heading, previous] = ['', ''];
  for (const line of output.split('\n')) {
    if (line.trim() === '' || SOURCE_LINE.test(line) || ECHOED_COMMAND.test(line)) continue;
    const named = fileNamedIn(line, names);
    const counts = named && line.trim().startsWith(named.file) ? [] : [...line.matchAll(TOTAL)];
    if (counts.length > 0) {
      for (const [, count, noun = ''] of counts)
        totals.set(noun.toLowerCase(), (totals.get(noun.toLowerCase()) ?? 0) + Number(count));
    } else if (heading && UNDER_FILE.test(line) && !named?.hasLine) {
      add(heading, `${heading}: ${line.trim()}`);
    } else if (named?.hasLine) {
      heading = '';
      add(named.file, POINTER.test(line) ? `${previous} ${line.trim()}` : line.trim());
    } else if (named && !PROGRESS.test(line)) {
      heading = named.file;
      add(named.file, line.trim());
    } else if (!named && ERROR.test(line)) errors.push(line.trim());
    previous = line.trim();
  }
  return { complaints, errors, totals };
}

/** What the output has that the base's has not. A second complaint of one kind in one file is new too. */
export function newComplaints(now: LintOutput, base: LintOutput): string[] {
  const known = groupBy(base.complaints, ({ key }) => key);
  const added = [...groupBy(now.complaints, ({ key }) => key)].flatMap(([key, alike]) => {
    const before = known.get(key) ?? [];
    const moved = alike.filter(({ text }) => !before.some((old) => old.text === text));
    return alike.length > before.length ? (moved.length > 0 ? moved : alike).map(({ text }) => text) : [];
  });
  if (added.length > 0) return added;

  const knownErrors = new Set(base.errors.map(essence));
  const grown = [...now.totals].filter(([noun, count]) => count > (base.totals.get(noun) ?? 0));
  return [
    ...now.errors.filter((line) => !knownErrors.has(essence(line))),
    ...grown.map(([noun, count]) => `${plural(count, noun)}, where the base has ${base.totals.get(noun) ?? 0}`),
  ];
}

const NOTHING: LintOutput = { complaints: [], errors: [], totals: new Map() };

/** What `base` has, and what was added between `from` and `to`, when the base moved. */
export function withBrought(base = NOTHING, from = NOTHING, to = NOTHING): LintOutput {
  const earlier = groupBy(from.complaints, ({ key }) => key);
  const brought = [...groupBy(to.complaints, ({ key }) => key)].flatMap(([key, alike]) =>
    alike.slice(earlier.get(key)?.length ?? 0),
  );
  const totals = new Map(base.totals);
  for (const [noun, count] of to.totals)
    totals.set(noun, (totals.get(noun) ?? 0) + Math.max(0, count - (from.totals.get(noun) ?? 0)));
  return { complaints: [...base.complaints, ...brought], errors: [...base.errors, ...to.errors], totals };
}

export function describeComplaints({ complaints }: LintOutput): string {
  return `complaints about ${listSome([...new Set(complaints.map(({ file }) => file))].sort())}`;
}
