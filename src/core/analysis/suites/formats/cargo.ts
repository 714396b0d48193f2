import type { Reading, Status, TestResult } from '../report.js';

const STATUSES: Readonly<Record<string, Status>> = { ok: 'passed', FAILED: 'failed', ignored: 'skipped' };
const TARGET = /^\s+(?:Running (?:unittests )?(\S+)|Doc-tests )/;
const RESULT = /^test (.+?)(?: - should panic)? \.\.\. (.*)/;
const DOC_TEST = /^(\S+\.rs) - (.*?) ?\(line \d+\)/;
const SUMMARY = /^test result: \w+\. (\d+) passed; (\d+) failed; (\d+) ignored/;

/** The output of `cargo test`, both streams in order. Each test's `file` is the root of its target. */
export function parseCargoTest(lines: readonly string[]): Reading | undefined {
  const tests: TestResult[] = [];
  let target = '';
  let unfinished = 0;
  let announced = 0;
  let summarised = 0;
  for (const line of lines) {
    const [isTarget, root = ''] = TARGET.exec(line) ?? [];
    if (isTarget) target = root;
    const [, count] = /^running (\d+) tests?$/.exec(line) ?? [];
    if (count) {
      unfinished += 1;
      announced += Number(count);
    }
    const [isSummary, ...counts] = SUMMARY.exec(line) ?? [];
    if (isSummary) {
      unfinished -= 1;
      summarised += counts.reduce((sum, part) => sum + Number(part), 0);
    }
    const [, name = '', rest = ''] = RESULT.exec(line) ?? [];
    const status = statusIn(rest);
    // A doctest's line number changes with every edit above it.
    const [, file, item] = DOC_TEST.exec(name) ?? [];
    if (status) tests.push(file ? { file, name: `doc ${item}`, status } : { file: target, name, status });
  }
  if (!lines.some((line) => TARGET.test(line))) return undefined;
  const isWhole = unfinished === 0 && announced === summarised && announced === tests.length;
  return { tests, stopped: isWhole ? undefined : 'a test binary ended before it had reported each of its tests once' };
}

/** What a test prints comes before the word, and the reason for ignoring it comes after. */
function statusIn(text: string): Status | undefined {
  const word = text.startsWith('ignored') ? 'ignored' : text.match(/\b(?:ok|FAILED)\b/g)?.at(-1);
  return STATUSES[word ?? ''];
}

/** Names the file that declares each test. `sources` holds the tree's `.rs` files. */
export function placeRustTests(tests: readonly TestResult[], sources: ReadonlyMap<string, string>): TestResult[] {
  const declarers = new Map<string, string[]>();
  for (const [path, text] of sources) {
    for (const [, name = ''] of text.matchAll(/\bfn (\w+)/g))
      declarers.set(name, [...(declarers.get(name) ?? []), path]);
  }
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
