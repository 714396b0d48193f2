import type { Reading, Status, TestResult } from '../report.js';

const STATUSES: Readonly<Record<string, Status>> = { ok: 'passed', FAILED: 'failed', ignored: 'skipped' };
const TARGET = /^\s+(?:Running (?:unittests )?(\S+)|Doc-tests )/;
const RESULT = /^test (.+?)(?: - should panic)? \.\.\. (.*)/;
const DOC_TEST = /^(\S+\.rs) - (.*?) ?\(line \d+\)/;
const SUMMARY = /^test result: \w+\. (\d+) passed; (\d+) failed; (\d+) ignored/;

/** A line that looks like a result. It has no status while what a test prints stands between the name and the word. */
interface Entry {
  readonly target: string;
  readonly name: string;
  status?: Status;
}

/**
 * The output of `cargo test`, both streams in order. Each test's `file` is the root of its target. `sources` holds the
 * tree's `.rs` files.
 */
export function parseCargoTest(
  lines: readonly string[],
  sources: ReadonlyMap<string, string> = new Map(),
): Reading | undefined {
  const declared = declarersIn(sources);
  const isDeclared = ({ name }: Entry): boolean => declared.has(name.replace(/.*::/, ''));
  const entries: Entry[] = [];
  const running: { from: number; count: number }[] = [];
  let target = '';
  let announced = 0;
  let summarised = 0;
  for (const line of lines) {
    const [isTarget, root = ''] = TARGET.exec(line) ?? [];
    if (isTarget) target = root;
    const [, count] = /^running (\d+) tests?$/.exec(line) ?? [];
    if (count) {
      running.push({ from: entries.length, count: Number(count) });
      announced += Number(count);
    }
    const [isSummary, ...counts] = SUMMARY.exec(line) ?? [];
    if (isSummary) {
      const binary = running.pop();
      if (binary) entries.push(...withoutPrinted(entries.splice(binary.from), binary.count, isDeclared));
      summarised += counts.reduce((sum, part) => sum + Number(part), 0);
    }
    const [, name, rest = ''] = RESULT.exec(line) ?? [];
    if (name) entries.push({ target, name, status: RESULT.test(rest) ? undefined : statusIn(rest) });
    const waiting = line === 'ok' || line === 'FAILED' ? entries.findLast(({ status }) => !status) : undefined;
    if (waiting) waiting.status = statusIn(line);
  }
  if (!lines.some((line) => TARGET.test(line))) return undefined;
  const tests = entries.flatMap(resultOf);
  const isWhole = running.length === 0 && announced === summarised && announced === tests.length;
  return { tests, stopped: isWhole ? undefined : 'a test binary ended before it had reported each of its tests once' };
}

function resultOf({ target, name, status }: Entry): TestResult[] {
  if (!status) return [];
  // A doctest's line number changes with every edit above it.
  const [, file, item] = DOC_TEST.exec(name) ?? [];
  return [file ? { file, name: `doc ${item}`, status } : { file: target, name, status }];
}

/** Tests, and libraries such as trybuild, print lines like the runner's. Those go if that leaves the announced number. */
function withoutPrinted(entries: readonly Entry[], count: number, isDeclared: (entry: Entry) => boolean): Entry[] {
  const paths = entries.filter(({ name }) => /^[\p{L}\w#:]+$/u.test(name));
  const declared = paths.filter(isDeclared);
  // The runner's own line comes after what the test printed.
  const last = [...new Map(declared.map((entry) => [entry.name, entry])).values()];
  return [...([entries, paths, declared, last].find(({ length }) => length === count) ?? entries)];
}

function declarersIn(sources: ReadonlyMap<string, string>): Map<string, string[]> {
  const declarers = new Map<string, string[]>();
  for (const [path, text] of sources) {
    for (const [, name = ''] of text.matchAll(/\bfn (\w+)/g))
      declarers.set(name, [...(declarers.get(name) ?? []), path]);
  }
  return declarers;
}

/** What a test prints comes before the word, and the reason for ignoring it comes after. */
function statusIn(text: string): Status | undefined {
  const word = text.startsWith('ignored') ? 'ignored' : text.match(/\b(?:ok|FAILED)\b/g)?.at(-1);
  return STATUSES[word ?? ''];
}

/** Names the file that declares each test. `sources` holds the tree's `.rs` files. */
export function placeRustTests(tests: readonly TestResult[], sources: ReadonlyMap<string, string>): TestResult[] {
  const declarers = declarersIn(sources);
  return tests.map((test) => {
    const modules = test.name.split('::');
    const candidates = declarers.get(modules.pop() ?? '') ?? [];
    const [folder = ''] = test.file.split('/');
    const likeness = (path: string): number => {
      const segments = path.replace(/\.rs$/, '').split('/');
      const shared = segments.slice(1).filter((segment) => modules.includes(segment)).length;
      return Number(segments.includes(folder)) * 100 + shared * 2 + Number(path.endsWith(test.file));
    };
    const [best] = candidates.toSorted((a, b) => likeness(b) - likeness(a));
    return { ...test, file: best ?? test.file };
  });
}
