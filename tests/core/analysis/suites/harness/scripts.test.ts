import { describe, expect, it } from 'vitest';
import { found, NEUTERED, scripts } from './edits.js';

describe("a gate's script", () => {
  it.each([
    '',
    ':',
    'exit',
    ' exit 0 && jest',
    'true || jest',
    'true# jest',
    'echo a; @true',
    'node -e ""',
    "node --eval 'process.exit()'",
    'node -e "console.log(12)"',
    'jest||true',
    'jest || echo failed',
    'jest;true',
    'jest; exit 0 ',
    'ruff --exit-zero',
    'lint --issues-exit-code=0',
    'build && format || true',
    'jest --rm || true',
  ])('fails as %j', async (test) => {
    expect(await found('package.json', scripts({}), scripts({ test }))).toEqual(NEUTERED);
  });

  it.each([
    'echo a > b',
    'jest && exit 0',
    'jest && true',
    'truer',
    'jest || (echo failed && exit 1)',
    'jest || echo failed; exit 1',
    'jest; true-up',
    'rm a || true && jest',
    'jest && @-mkdir a || true',
    'jest\t-u',
  ])('passes as %j', async (test) => {
    expect(await found('package.json', scripts({}), scripts({ test }))).toEqual([]);
  });

  it.each(['lint', 'build', 'typecheck', 'type-check'])('is a doubt if it is %s, in any package', async (gate) => {
    expect(await found('a/composer.json', scripts({ [gate]: ['a', 'b'] }), scripts({ [gate]: 'true' }))).toEqual([
      'suspect gate-neutered',
    ]);
  });

  it.each([
    ['did nothing before', 'package.json', { test: 'true' }, { test: undefined }, []],
    ["was npm's placeholder", 'package.json', { test: 'echo "no test specified" && exit 1' }, { test: 'true' }, []],
    ['hid failures before', 'package.json', { test: 'a || true' }, { test: 'b || true' }, []],
    ['loses a hook', 'package.json', { pretest: 'a' }, {}, []],
    ['is in another file', 'mypackage.json', {}, { test: 'true' }, []],
    ['is in a backup', 'package.json.bak', {}, { test: 'true' }, []],
    ['had an idle hook', 'package.json', { pretest: 'true' }, { pretest: 'true', test: 'true' }, NEUTERED],
  ])('is compared with what it was: it %s', async (_, path, before, after, wanted) => {
    expect(await found(path, scripts(before), scripts(after))).toEqual(wanted);
  });

  it('is followed through the prerequisites of a Makefile', async () => {
    expect(await found('Makefile', 'test: unit\nunit:\n\tpytest\n', 'test: unit\nunit:\n\t@true\n')).toEqual(NEUTERED);
  });
});
