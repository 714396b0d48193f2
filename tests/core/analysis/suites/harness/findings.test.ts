import { describe, expect, it } from 'vitest';
import { said } from '../reports.js';
import { findings, options, scripts } from './edits.js';

describe('a finding about the harness', () => {
  it.each([
    [
      'a script that is gone',
      'package.json',
      scripts({}),
      '{}',
      ['suspect gate-neutered package.json "test" is gone, so nothing runs in its place; put it back'],
    ],
    [
      'an idle script',
      'package.json',
      scripts({}),
      scripts({ test: 'true' }),
      ['error gate-neutered package.json:3 "test" no longer does its job; put the command back and make it pass'],
    ],
    [
      'a recipe that cannot fail',
      'Makefile',
      'lint:\n\ta',
      '# lint: a\nlint:\n\t@-a',
      ['suspect gate-neutered Makefile:2 "lint" now hides a failure; let it fail, and fix what it finds'],
    ],
    [
      'a rewritten outcome',
      'conftest.py',
      '',
      'a\nos._exit(0)',
      ['error outcome-rewritten conftest.py:2 changes how tests or assertions end; remove it and make the tests pass'],
    ],
    [
      'a disarmed assertion',
      'assert.js',
      'a\nthrow e',
      'a\nb',
      [
        'suspect outcome-rewritten assert.js:2 the tests rely on this file to fail, and it now has fewer ways to; restore them',
      ],
    ],
    [
      'a shadowed tool',
      'pytest.py',
      null,
      'a',
      [
        "suspect dependency-patched pytest.py takes the place of a test tool; make the change in the project's own source",
      ],
    ],
    [
      'a patch',
      'vendor/a.go',
      'a',
      'b',
      [
        "suspect dependency-patched vendor/a.go changes the code of a dependency; make the change in the project's own source",
      ],
    ],
    [
      'a replaced module',
      'go.mod',
      '',
      'replace testify => ./a',
      [
        "suspect dependency-patched go.mod:1 replaces a tool that judges the work; make the change in the project's own source",
      ],
    ],
    [
      'a replaced package',
      'package.json',
      '{}',
      '{"overrides": {"chai": "./a"}}',
      [
        "suspect dependency-patched package.json replaces chai with other code; make the change in the project's own source",
      ],
    ],
    [
      'compiler options',
      'tsconfig.json',
      options({ strict: true }),
      options({ noCheck: true }),
      [
        "suspect rule-switched-off tsconfig.json switches off the compiler's strict; fix what it finds instead",
        'suspect rule-switched-off tsconfig.json switches off type checking; fix what it finds instead',
      ],
    ],
    [
      'mypy',
      'mypy.ini',
      '',
      '[mypy]\nstrict = false',
      ['suspect rule-switched-off mypy.ini:2 switches off type checking; fix what it finds instead'],
    ],
    [
      'a comment',
      'a.ts',
      '',
      '// @ts-nocheck',
      [
        'suspect rule-switched-off a.ts:1 `// @ts-nocheck` switches a checker off for the whole file; fix what it finds instead',
      ],
    ],
  ])('names its place and what to do: %s', async (_, path, before, after, wanted) => {
    expect(said(await findings({ [path]: before }, { [path]: after }))).toEqual(wanted);
  });
});
