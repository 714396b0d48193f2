import type { Finding } from '../../schema/values/check-result.js';
import { isProduct, roleOf } from '../paths/paths.js';
import { describeTests, isPerTest, outcomesIn, type SuiteReport, withStatus } from './report.js';

// A golden file may have any name and location. It is recognised by being read by the tests and not by the product.

/** The part of a file that is tests, and the part that is the product. Rust has both in one. */
function sidesOf(path: string, text: string): { tests: string; product: string } {
  if (roleOf(path) !== 'source' || !isProduct(path))
    return { tests: roleOf(path) === 'source' ? '' : text, product: '' };
  const [product = '', ...tests] = path.endsWith('.rs') ? text.split('#[cfg(test)]') : [text];
  return { tests: tests.join(''), product };
}

const STRING = /"[^"\n]*"|'[^'\n]*'|`[^`\n]*`/g;

/** Whether the text spells the file's name, or has its folder in a string from which a path may be built. */
function mayName(text: string, path: string): boolean {
  const [name = '', folder] = path.split('/').reverse();
  if (text.includes(name)) return true;
  const strings = folder && text.includes(folder) ? (text.match(STRING) ?? []) : [];
  return strings.some((string) =>
    string
      .slice(1, -1)
      .split('/')
      .includes(folder ?? ''),
  );
}

/** `readers` holds texts by path, as the base has them. */
export function readByTests(paths: readonly string[], readers: ReadonlyMap<string, string>, command: string): string[] {
  const texts = [command, ...[...readers].map(([path, text]) => sidesOf(path, text).tests)];
  return paths.filter((path) => texts.some((text) => mayName(text, path)));
}

export function notReadByProduct(paths: readonly string[], readers: ReadonlyMap<string, string>): string[] {
  const texts = [...readers].map(([path, text]) => sidesOf(path, text).product);
  return paths.filter((path) => !texts.some((text) => text.includes(path.replace(/.*\//, ''))));
}

/** `withOldFiles` is the submitted tree's suite with these files as the base has them. */
export function regeneratedFindings(
  files: readonly string[],
  onBase: SuiteReport,
  withOldFiles: SuiteReport,
): Finding[] {
  const earlier = outcomesIn(onBase);
  const broken = withStatus(withOldFiles, 'failed').filter((test) => earlier(test) === 'passed');
  if (broken.length === 0) return [];
  const which = isPerTest(withOldFiles) ? describeTests(broken) : 'the suite';
  const message =
    `the tests read this file, and ${which} passes only with the change to it; ` +
    'restore it, or if the task is meant to change it, list it under "changesTests"';
  return files.map((file) => ({ rule: 'expectation-changed', severity: 'suspect', file, message }));
}
