import { expect, it } from 'vitest';
import { newComplaints, readLintOutput } from '../../../src/core/analysis/complaints.js';

const FILES = ['src/a.js', 'src/b.js', 'a.py', 'b.py', 'src/lib.rs', 'src/A.php', 'a.ts', 'b.ts'];
const added = (now: string, base: string) => newComplaints(readLintOutput(now, FILES), readLintOutput(base, FILES));

/** Each tool's report of one complaint, by its line and its subject. */
const FORMATS: Record<string, (line: number, name: string) => string> = {
  eslint: (line, name) => `src/a.js\n  ${line}:7  error  '${name}' is never used  no-unused-vars\n`,
  tsc: (line, name) => `a.ts(${line},7): error TS2304: Cannot find name '${name}'.`,
  mypy: (line, name) => `a.py:${line}: error: Name "${name}" is not defined  [name-defined]`,
  ruff: (line, name) =>
    `F401 \`${name}\` imported but unused\n --> a.py:${line}:8\n  |\n${line} | raise Error(${line})\n  |`,
  clippy: (line, name) => `error: unused variable: \`${name}\`\n --> src/lib.rs:${line}:9\n  |\n${line} | let x = 1;`,
  phpstan: (line, name) => ` ------ ---\n  Line   A.php\n ------ ---\n  ${line}     Undefined variable: $${name}`,
  phpcs: (line, name) => `FILE: src/A.php\n----\n ${line} | ERROR | Missing comment for ${name}()`,
};

it.each(Object.entries(FORMATS))('tells a moved complaint of %s from a new one', (_, report) => {
  const base = report(3, 'old');
  expect(readLintOutput(base, FILES).complaints).not.toEqual([]);
  expect(added(report(40, 'old'), base)).toEqual([]);
  expect(added(report(3, 'other'), base).join()).toContain('other');
  expect(added(`${base}\n${report(9, 'old')}`, base)).not.toEqual([]);
});

it('takes a file that a formatter lists for a complaint, and one that passed for none', () => {
  expect(added('Would reformat: a.py\nWould reformat: b.py', 'Would reformat: a.py')).toEqual(['Would reformat: b.py']);
  expect(added('a.py:1: bad\nb.py ... ok', 'a.py:1: bad')).toEqual([]);
});

it('sees a new error that names no file, and one that only the total shows', () => {
  expect(added('a.py:1: bad\nfatal: no config', 'a.py:1: bad')).toEqual(['fatal: no config']);
  expect(added('a.py:1: bad\nFound 22 errors.', 'a.py:1: bad\nFound 21 errors.')).toHaveLength(1);
  expect(added('a.py:1: bad\nFound 1 error.', 'a.py:1: bad\na.py:2: worse\nFound 2 errors.')).toEqual([]);
});
