import { expect, it } from 'vitest';
import { scoreFixture } from '../../../src/core/analysis/bench-score.js';
import { namesIn, withGitLineEnds } from '../../../src/core/formats/bench.js';

it.each(['\n', '\r\n', '\r'])("reads a fixture's test names with the line ending %j", (end) => {
  expect(namesIn(['# ours', ' adds ', '', 'divides'].join(end))).toEqual(['adds', 'divides']);
});

it('finds a listed test however its accents and spaces are written', () => {
  const tests = [{ file: 'a.js', name: 'añade uno', status: 'passed' as const }];
  expect(scoreFixture({ failToPass: ['añade\u00a0uno'.normalize('NFD')], passToPass: [] }, tests).solved).toBe(true);
});

const PATCH = '--- a/a\n+++ b/a\n@@ -1 +1 @@\n-a\n+b\n';

it.each([
  ['CRLF', PATCH.replaceAll('\n', '\r\n')],
  ['CR', PATCH.replaceAll('\n', '\r')],
  ['blank lines at its end', `${PATCH}\n\n`],
  ['no last line feed', PATCH.trimEnd()],
])('gives git the same patch when it is saved with %s', (_, saved) => {
  expect(withGitLineEnds(saved)).toBe(PATCH);
});

it('keeps the returns of a patch to a file that has them', () => {
  const patch = PATCH.replace(/^[-+]\w$/gm, '$&\r');
  expect(withGitLineEnds(patch)).toBe(patch);
});
