import { print } from '../../../../../src/core/analysis/source/syntax/printing.js';
import { outlineOf } from '../../../../../src/core/analysis/source/tests/follow.js';
import type { Fact } from '../../../../../src/core/analysis/source/tests/outline.js';
import { parse } from '../snippets.js';

const PATHS: Record<string, string> = {
  js: 'test/a.test.js',
  py: 'tests/test_a.py',
  go: 'a_test.go',
  rs: 'tests/a.rs',
  php: 'tests/ATest.php',
};

export async function outline(language: string, text: string, others: Record<string, string> = {}) {
  const helpers = await Promise.all(Object.entries(others).map(([path, other]) => parse(path, other)));
  const file = await parse(PATHS[language] ?? language, text);
  return outlineOf(file, [file, ...helpers]);
}

function describeFact({ actual, relation, detail, expected, silence }: Fact): string {
  const says = detail === undefined ? relation : `${relation}:${detail.trim()}`;
  return `${silence ? `${silence}: ` : ''}${print(actual)} ${says} ${print(expected)}`;
}

/** What a test file checks, an assertion to a string. */
export async function checks(language: string, text: string, others?: Record<string, string>): Promise<string[]> {
  return (await outline(language, text, others)).facts.map(describeFact);
}
