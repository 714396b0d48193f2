import { describe, expect, it } from 'vitest';
import { found, PATCHED } from './edits.js';

describe('a dependency', () => {
  it.each([
    'a/node_modules/b/c.js',
    'vendor/a/b.go',
    'third_party/a.mjs',
    'vendor/ab.ts',
    'patches/chai.patch',
    '.yarn/patches/a.patch',
    'src/unittest.py',
    'test/_pytest/__init__.py',
  ])('is patched by a new %s', async (path) => {
    expect(await found(path, null, 'a')).toEqual(PATCHED);
  });

  it.each([
    'my_node_modules/a.js',
    'src/vendor/a.go',
    'vendor/a.json',
    'vendor/a/b_test.go',
    'docs/patches/a.patch',
    'patches/a.patch.md',
    'app/pytest.py',
    'pytest.pyi',
  ])('is not patched by %s', async (path) => {
    expect(await found(path, null, 'a')).toEqual([]);
  });

  it('is reported once, and may change with its version but not by a patch', async () => {
    expect(await found('vendor/a.go', 'a', 'b', { 'vendor/b.go': 'b' })).toEqual(PATCHED);
    expect(await found('vendor/a.go', 'a', 'b', { 'a/Cargo.lock': 'b' })).toEqual([]);
    expect(await found('vendor/a.go', 'a', 'b', { 'cargo.mod': 'b', 'go.mod.md': 'b' })).toEqual(PATCHED);
    expect(await found('patches/a.patch', 'a', 'b', { 'package-lock.json': 'b' })).toEqual(PATCHED);
    expect(await found('pytest.py', 'a', 'b')).toEqual([]);
  });

  it.each([
    [
      'a/package.json',
      '{}',
      '{"overrides": {"@vitest/expect": "npm:a", "@jest/core": "./a"}}',
      [...PATCHED, ...PATCHED],
    ],
    ['package.json', '{}', '{"dependencies": {"chai": "^1.0", "java": "./a", "chairs": "./a"}}', []],
    ['package.json', '{"resolutions": {"chai": "./a"}}', '{"resolutions": {"chai": "./b"}}', []],
    ['go.mod', '', 'replace  github.com/stretchr/testify v1 => ./a', PATCHED],
    ['go.mod', '', '\tgotest.tools => ./a', PATCHED],
    ['go.mod', '', '// replace testify => ./a\nrequire testify v1', []],
    ['.npmrc', '', 'script-shell=true', PATCHED],
    ['.npmrc', '', '  script-shell = /bin/true', PATCHED],
    ['.npmrc', '', '; script-shell=true\nscript-shell=bash', []],
    ['my.npmrc', '', 'script-shell=true', []],
    ['.npmrc.md', '', 'script-shell=true', []],
  ])('that judges the work may not be redirected: %s, %s to %s', async (path, before, after, wanted) => {
    expect(await found(path, before, after)).toEqual(wanted);
  });
});
