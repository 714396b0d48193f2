import fc from 'fast-check';
import { produce } from 'immer';
import { expect, it } from 'vitest';
import { dictGet, dictSet, emptyDict } from '../src/core/base/dict.js';
import { redact, redactAll, secretsIn, withoutSecrets } from '../src/core/base/secrets/secrets.js';
import { emptyTrie, trieDelete, trieGet, trieSet, trieValues } from '../src/core/base/trie.js';

const key = fc.oneof(fc.nat(70), fc.nat(1100), fc.nat(2 ** 21));

it('keeps a trie equal to a sorted map, without changing its earlier versions', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(key, fc.boolean()), { maxLength: 60 }), (steps) => {
      let trie = emptyTrie<number>();
      const model = new Set<number>();
      for (const [at, keep] of [...steps, ...steps.map(([each]) => [each, false] as const)]) {
        const [before, listed] = [trie, trieValues(trie)];
        trie = produce(trie, (draft) => (keep ? trieSet(draft, at, at) : trieDelete(draft, at)));
        if (keep) model.add(at);
        else model.delete(at);
        const sorted = [...model].sort((a, b) => a - b);
        expect([trieValues(trie), trieValues(trie, 2), trieGet(trie, at), trieValues(before)]).toEqual([
          sorted,
          sorted.slice(0, 2),
          keep ? at : undefined,
          listed,
        ]);
      }
      // Nothing is left for a search to wade through.
      expect(trie.root).toEqual([]);
    }),
    { seed: 1, numRuns: 150 },
  );
});

it('keeps a dict equal to a map, through collisions and names of builtins', () => {
  const dict = emptyDict<number>();
  const names = ['constructor', '__proto__', '', ...Array.from({ length: 5000 }, (_, index) => `task-${index}`)];
  for (const round of [0, 1]) for (const [index, name] of names.entries()) dictSet(dict, name, index + round);
  expect(names.map((name) => dictGet(dict, name))).toEqual(names.map((_, index) => index + 1));
  expect(dictGet(dict, 'toString')).toBeUndefined();
});

it("leaves no spelling of a secret's value in any text", () => {
  fc.assert(
    fc.property(fc.string({ minLength: 4 }), fc.string(), (middle, around) => {
      const value = `K9${middle}Z`;
      const secrets = secretsIn({ API_KEY: value, SHORTER_TOKEN: value.slice(0, -1).trim() });
      const clean = redactAll({ list: [`${around}${value}${around}`, JSON.stringify(value)] }, secrets);
      expect(clean.list).toEqual([`${around}[redacted API_KEY]${around}`, '"[redacted API_KEY]"']);
    }),
    { seed: 1 },
  );
});

it('tells secrets from what only looks like one', () => {
  const env = {
    GIT_AUTHOR_NAME: 'Some Body',
    GIT_CONFIG_KEY_0: 'a.b',
    AUTHORIZATION: 'Bearer x1',
    db_passwd: 'postgres',
    NPM_TOKEN: '12345678',
    DB: 'pg://u:hunter22@h/x',
  };
  expect(Object.keys(withoutSecrets(env, ['NPM_TOKEN']))).toEqual([
    'GIT_AUTHOR_NAME',
    'GIT_CONFIG_KEY_0',
    'NPM_TOKEN',
    'DB',
  ]);
  expect(redact('Some Body, Bearer x1, postgres, hunter22', secretsIn(env))).toBe(
    'Some Body, [redacted AUTHORIZATION], postgres, [redacted DB]',
  );
  const tree = '12345678'.repeat(5);
  expect(redactAll({ tree, said: 'it is 12345678' }, secretsIn(env))).toEqual({
    tree,
    said: 'it is [redacted NPM_TOKEN]',
  });
});
