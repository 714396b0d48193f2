import { describe, expect, it } from 'vitest';
import { said } from '../reports.js';
import { findings, found, options, SWITCHED_OFF } from './edits.js';

describe('a checker', () => {
  it.each([
    [{ strict: true }, {}, SWITCHED_OFF],
    [{ noUnusedLocals: true }, { noUnusedLocals: false }, SWITCHED_OFF],
    [{ noImplicitReturns: true }, { strict: true }, SWITCHED_OFF],
    [{ noImplicitAny: true }, {}, SWITCHED_OFF],
    [{ noUncheckedIndexedAccess: true }, {}, SWITCHED_OFF],
    [{ exactOptionalPropertyTypes: true }, {}, SWITCHED_OFF],
    [{}, { noCheck: true }, SWITCHED_OFF],
    [{ noCheck: true }, { noCheck: true, a: 1 }, []],
    [{}, { strict: false }, []],
    [{ strict: true, checkJs: false }, { strict: true, checkJs: false, a: 1 }, []],
    [{ checkJs: false, unstrict: true, checkJsx: true }, {}, []],
  ])('is switched off or not from %j to %j', async (before, after, wanted) => {
    expect(await found('a/tsconfig.app.json', options(before), options(after))).toEqual(wanted);
  });

  it.each([
    ['a new base', 'tsconfig.json', options({}, { extends: './base' })],
    ['a config that cannot be read', 'tsconfig.json', '[]'],
    ["the tests' own config", 'test/tsconfig.json', options({})],
    ['another file', 'mytsconfig.json', options({})],
    ['a backup', 'tsconfig.json.bak', options({})],
  ])('is not switched off by %s', async (_, path, after) => {
    expect(await found(path, options({ strict: true }), after)).toEqual([]);
  });

  it('may not newly leave out source that the change touches', async () => {
    const [before, after] = [['old.ts'], ['old.ts', 'a.ts', 'other.ts', 'a.md']].map((exclude) =>
      options({}, { exclude }),
    );
    const edits = { 'tsconfig.json': after ?? '', 'old.ts': 'a', 'a.ts': 'a', 'a.md': 'a' };
    expect(said(await findings({ 'tsconfig.json': before ?? '' }, edits))).toEqual([
      'suspect rule-switched-off tsconfig.json takes a.ts out of type checking; fix what it finds instead',
    ]);
  });

  it.each([
    ['a/.mypy.ini', '[mypy]\n  ignore_errors = True'],
    ['setup.cfg', '[mypy]\nstrict = false\n[other]'],
    ['pyproject.toml', '[a]\n[tool.pyright]\ntypeCheckingMode = "off"'],
    ...[
      '  // @ts-nocheck',
      '// Stryker disable all ',
      '/* eslint-disable */',
      '// biome-ignore-all lint: a',
      '# ruff: noqa ',
      '# mypy: ignore-errors',
      '# pylint: skip-file',
      '#![allow(warnings)]',
      '// phpcs:ignoreFile',
    ].map((line) => ['a.ts', line]),
  ])('is switched off in %s by %j', async (path, text) => {
    const tight = text.replace(/(?<=\W) | (?=\W)/g, '');
    for (const after of [text, tight]) expect(await found(path, '', after)).toEqual(SWITCHED_OFF);
  });

  it.each([
    ['setup.cfg', '[mypy]\n# ignore_errors = True\n[coverage]\nignore_errors = True'],
    ['setup.cfg', 'strict = false'],
    ['mysetup.cfg', '[mypy]\nstrict = false'],
    ['setup.cfg.md', '[mypy]\nstrict = false'],
    ['a.ts', 'a("// @ts-nocheck")\n// Stryker disable all: why\n# ruff: noqa: E501'],
    ['a.ts', '// Generated\n// @ts-nocheck'],
    ['a.test.ts', '// @ts-nocheck'],
  ])('is not switched off in %s by %j', async (path, text) => {
    expect(await found(path, '', text)).toEqual([]);
  });
});
