import { folderOf } from '../../../base/paths.js';
import type { Reading, Status, TestResult } from '../report.js';

/** With `-v=test2json`, package testing puts this before its own lines, which tells them from what a test prints. */
export const FRAME = '\x16';

const STATUSES: Readonly<Record<string, Status>> = { PASS: 'passed', FAIL: 'failed', SKIP: 'skipped' };
const RESULT = /--- (PASS|FAIL|SKIP): (\S+) \(/;
const PACKAGE_END = /^(ok {2}|FAIL)\t(\S+)/;

/** The output of `go test -v`. Each test's `file` is its package's import path. */
export function parseGoTest(lines: readonly string[], isFramed: boolean): Reading | undefined {
  const tests: TestResult[] = [];
  const unfinished: string[] = [];
  let pending: Omit<TestResult, 'file'>[] = [];
  let packages = 0;
  let finished = false;
  for (const line of lines) {
    const [printed = '', framed] = line.split(FRAME);
    const own = framed ?? (isFramed ? '' : printed);
    const [, word = '', name = ''] = RESULT.exec(own) ?? [];
    const status = STATUSES[word];
    if (status) pending.push({ name, status });
    if (own === 'PASS' || own === 'FAIL') finished = true;

    const [, , importPath] = PACKAGE_END.exec(framed ?? printed) ?? [];
    if (!importPath) continue;
    packages += 1;
    tests.push(...pending.map((test) => ({ file: importPath, ...test })));
    if (!finished) unfinished.push(importPath);
    pending = [];
    finished = false;
  }
  if (packages === 0) return lines.some((line) => line.endsWith('[no test files]')) ? { tests: [] } : undefined;
  const stopped = `the tests of ${unfinished.join(', ')} did not compile, or ended early`;
  return { tests, stopped: unfinished.length > 0 ? stopped : undefined };
}

/** What `-v` adds to the output, which would push a failure out of sight. */
export const GO_PROGRESS = /^[^\w\n]*(?:=== (?:RUN|NAME|PAUSE|CONT)|--- (?:PASS|SKIP):|PASS$)/;

/** Names the file that declares each test. `sources` holds the tree's `go.mod` and `_test.go` files. */
export function placeGoTests(tests: readonly TestResult[], sources: ReadonlyMap<string, string>): TestResult[] {
  const modules = [...sources]
    .filter(([path]) => path.endsWith('go.mod'))
    .map(([path, text]) => ({ folder: folderOf(path), name: /^module\s+"?([^\s"]+)/m.exec(text)?.[1] }))
    .toSorted((a, b) => b.folder.length - a.folder.length);
  const places = new Map<string, string>();
  for (const [path, text] of sources) {
    const module = modules.find(({ folder }) => path.startsWith(folder));
    const importPath = `${module?.name}/${folderOf(path).slice(module?.folder.length)}`;
    for (const [, name] of text.matchAll(/^func (\w+)\(/gm)) places.set(`${importPath}${name}`, path);
  }
  return tests.map((test) => ({ ...test, file: places.get(`${test.file}/${test.name.split('/')[0]}`) ?? test.file }));
}
