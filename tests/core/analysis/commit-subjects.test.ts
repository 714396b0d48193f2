import { expect, it } from 'vitest';
import { commitStyleOf, commitSubject } from '../../../src/core/analysis/commit-subjects.js';

const TYPED = ['feat(api): add paging', 'fix: a typo', 'Update README.md'];
const PLAIN = ['Add paging', 'Fix a typo', 'docs: more'];
const AREAS = ['net/http: add paging', 'os: fix a typo', '[docs] more'];

it.each([
  [[], 'feat(auth): add login', ['a.js'], 'feat(auth): add login'],
  [TYPED, 'Add login.', ['a.js', 'a.test.js'], 'feat: add login'],
  [TYPED, 'Fix the redirect', ['a.js'], 'fix: the redirect'],
  [TYPED, 'advance(-5) crashes', ['a.js'], 'fix: advance(-5) crashes'],
  [TYPED, 'Add a retry if it fails', ['a.js'], 'feat: add a retry if it fails'],
  [TYPED, 'API guide', ['docs/api.md'], 'docs: API guide'],
  [TYPED, 'Cover the parser', ['test/parser.test.js'], 'test: cover the parser'],
  [TYPED, 'Bump zod', ['package.json'], 'chore: bump zod'],
  [['feat: Add paging'], 'add login', ['a.js'], 'feat: Add login'],
  [PLAIN, 'add login', ['a.js'], 'Add login'],
  [PLAIN, 'parseDate takes offsets', ['a.js'], 'parseDate takes offsets'],
  [AREAS, 'add sessions', ['a.js'], 'login: add sessions'],
  [['init'], 'Add sessions', ['a.js'], 'login: Add sessions'],
])('after %j, words %j as the project would', (log, title, files, subject) => {
  expect(commitSubject({ id: 'login', title, files, isMend: false }, commitStyleOf(log))).toBe(subject);
});

it('does not announce a feature, or its break, a second time when it is mended', () => {
  const change = { id: 'login', title: 'feat(auth)!: add login', files: [], isMend: true };
  expect(commitSubject(change, undefined)).toBe('fix(auth): add login');
});
