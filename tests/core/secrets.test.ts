import { expect, it } from 'vitest';
import { redact, redactAll, secretsIn, withoutSecrets } from '../../src/core/secrets.js';

const valuesIn = (env: Record<string, string | undefined>) => secretsIn(env).map(({ value }) => value);

it.each(['MY_SECRET', 'gh_token', 'API_KEY', 'DB_PASSWORD', 'DB_PASSWD', 'CREDENTIALS', 'NPM_AUTH', 'PRIVATE_PEM'])(
  'keeps %s from gates unless the config passes it on',
  (name) => {
    const env = { [name]: 'x', PATH: '/bin' };
    expect([withoutSecrets(env, []), withoutSecrets(env, [name])]).toEqual([{ PATH: '/bin' }, env]);
  },
);

it.each([
  ['Ab-12', false],
  ['Ab-123', true],
  ['abcdefghij', false],
  ['abcdefghijk', true],
  ['1234567', false],
  ['12345678', true],
  ['', false],
  [undefined, false],
])('finds %j worth hiding: %s', (value, isHidden) => {
  expect(valuesIn({ API_KEY: value })).toEqual(isHidden ? [value] : []);
});

it('hides a value that was pasted with its line ending, and the password of any URL', () => {
  expect(valuesIn({ API_KEY: ' Ab-123\n' })).toEqual(['Ab-123']);
  expect(valuesIn({ DB: 'pg://admin:pa:ss-22@host/db', CACHE: 'redis://:Zx-987@host' })).toEqual([
    'pa:ss-22',
    'Zx-987',
  ]);
  expect(valuesIn({ SITE: 'https://host:8080/Ab-123@2', NOTE: 'Ab-123456' })).toEqual([]);
});

it('hides whole a secret that holds another, in whatever order they were set', () => {
  const [short, long] = [{ A_KEY: 'Ab-123' }, { B_KEY: 'Ab-123-456' }];
  for (const env of [
    { ...short, ...long },
    { ...long, ...short },
  ]) {
    expect(redact('Ab-123-456 Ab-123', secretsIn(env))).toBe('[redacted B_KEY] [redacted A_KEY]');
  }
});

it('hides a secret with quotes in it, as typed and as JSON spells it', () => {
  const secrets = secretsIn({ API_KEY: 'say "Ab-123"', OTHER_KEY: 'not-there-1' });
  expect(redactAll({ said: ['say "Ab-123"', '{"k":"say \\"Ab-123\\""}'], count: 1, none: null }, secrets)).toEqual({
    said: ['[redacted API_KEY]', '{"k":"[redacted API_KEY]"}'],
    count: 1,
    none: null,
  });
});

it('leaves a hash whole, unless it is the secret itself or only part of a text', () => {
  const [tree, token] = ['12345678'.repeat(5), 'ab'.repeat(20)];
  const secrets = secretsIn({ PIN_KEY: '12345678', OLD_TOKEN: token });
  const hidden = '[redacted PIN_KEY]'.repeat(5);
  expect(redactAll([tree, `sha256:${tree}`, token, `at ${tree}`, `${tree} too`], secrets)).toEqual([
    tree,
    `sha256:${tree}`,
    '[redacted OLD_TOKEN]',
    `at ${hidden}`,
    `${hidden} too`,
  ]);
});
