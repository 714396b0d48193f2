import { expect, it } from 'vitest';
import { combineEntries, isDocument, markerFindings } from '../../../src/core/analysis/conflicts.js';

const conflict = (landed: string, base: string, work: string) =>
  `<<<<<<< aaa\n${landed}||||||| ccc\n${base}=======\n${work}>>>>>>> bbb\n`;
const combine = (text: string) => combineEntries(text, { landed: 'aaa', work: 'bbb' });

it.each([
  ['entries', '- a\n', '', '- b\n  more\n', '- a\n- b\n  more\n'],
  ['one new heading', '### Added\n\n- a\n\n', '', '### Added\n\n- b\n\n', '### Added\n\n- a\n- b\n\n'],
  ['two headings', '### Added\n- a\n\n', '', '### Fixed\n- b\n\n', '### Added\n- a\n\n### Fixed\n- b\n\n'],
  ['an underlined heading', 'Next\n----\n* a\n', '', 'Next\n----\n* b\n', 'Next\n----\n* a\n* b\n'],
  ['a last line with no newline', '- x\n- a\n', '- x\n', '- x\n- b\n', '- x\n- a\n- b\n'],
])('keeps both sides of %s', (_, landed, base, work, both) => {
  expect(combine(`top\n${conflict(landed, base, work)}end\n`)).toBe(`top\n${both}end\n`);
});

it('keeps Windows line ends', () => {
  expect(combine(conflict('- a\n', '', '- b\n').replaceAll('\n', '\r\n'))).toBe('- a\r\n- b\r\n');
});

it.each([
  ['an edited entry', conflict('- a\n', '- x\n', '- b\n')],
  ['a removed entry', conflict('', '- x\n', '- x\n- b\n')],
  ['two sentences', conflict('It is on.\n', '', 'It is off.\n')],
  ['one conflict of two', conflict('- a\n', '', '- b\n') + conflict('v2\n', 'v1\n', 'v3\n')],
  ['a file with no markers', '- a\n'],
])('leaves %s to an agent', (_, text) => {
  expect(combine(text)).toBeUndefined();
});

it('takes only what people read for a document', () => {
  const documents = ['CHANGELOG.md', 'docs/history.rst', 'NEWS', 'pkg/CHANGES.txt'];
  const others = ['a.js', 'ci.yaml', 'requirements.txt', 'Makefile', 'CMakeLists.txt', 'tests/fixtures/CHANGELOG.md'];
  expect([...documents, ...others].filter(isDocument)).toEqual(documents);
});

it('finds a marker that neither side had', () => {
  const found = (text: string, sides: string[], hadConflict = true) =>
    markerFindings({ path: 'a.md', text, sides, hadConflict }).map(({ line }) => line);
  expect(found('a\n=======\nb\n', ['a\n', 'b\n'])).toEqual([2]);
  expect(found('Changes\n=======\n', ['Changes\n=======\n', ''])).toEqual([]);
  expect(found('Changes\n=======\n', [], false)).toEqual([]);
  expect(found(conflict('a\n', '', 'b\n'), [], false)).toEqual([1]);
});
