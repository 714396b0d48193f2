import { expect, it } from 'vitest';
import { redact, redactAll, secretsIn, withoutSecrets } from '../../../src/core/base/secrets/secrets.js';
import { newPrivateKey } from '../../effects/store/secrets/support.js';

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

it.each([
  'NODE_ENV=development',
  'AUTH_MODE=development',
  'NEXTAUTH_URL=http://localhost:3000/api/auth',
  'DATABASE_URL=postgres://postgres:postgres@localhost:5432/app_test',
  'MODEL=claude-3-5-sonnet-20241022',
  'BUCKET=acme-uploads-eu-west-1',
  'SSH_AUTH_SOCK=/tmp/ssh-Xq7Lw9Zr2/agent.41',
  'GOOGLE_APPLICATION_CREDENTIALS=./keys/dev.json',
  'GOPRIVATE=github.com/acme/*',
  'API_KEY=<your key>',
  'JWT_SECRET=change-me-in-production',
  'STRIPE_KEY=sk_test_xxxxxxxxxxxxxxxxxxxxxxxx',
])('finds no secret in %s', (line) => {
  const [name = '', value] = line.split('=');
  expect(secretsIn({ [name]: value }, 'dotenv')).toEqual([]);
});

it.each([
  ['DB_PASS', 'correct-horse-battery', 'correct-horse-battery'],
  ['BILLING', 'sk_live_4f9Qx7Lm2Zt8', 'sk_live_4f9Qx7Lm2Zt8'],
  ['TENANT', '550e8400-e29b-41d4-a716-446655440000', '550e8400-e29b-41d4-a716-446655440000'],
  ['HOOK', 'https://hooks.example/T01/q7Lw9Zr2Xc5Vb8Nm', 'q7Lw9Zr2Xc5Vb8Nm'],
  ['AWS_SECRET_ACCESS_KEY', '/q7Lw9Zr2/Xc5Vb8Nm', '/q7Lw9Zr2/Xc5Vb8Nm'],
  ['DB', 'pg://app:p%40ss-22@localhost/db', 'p@ss-22'],
])('finds the secret of %s in a dotenv file', (name, text, secret) => {
  expect(secretsIn({ [name]: text }, 'dotenv').map(({ value }) => value)).toContain(secret);
});

it('finds a value in the usual encodings, wherever it stands in the encoded text', () => {
  const value = 'p@ss/wörd+4f9 "Qx7"';
  const secrets = secretsIn({ DB_PASSWORD: value });
  const base64 = ['', 'u', 'u:'].map((before) => Buffer.from(`${before}${value}\n`).toString('base64'));
  const others = [encodeURIComponent(value), `${new URLSearchParams({ value })}`, Buffer.from(value).toString('hex')];
  for (const text of [...base64, ...others]) expect(redact(text, secrets)).toContain('[redacted DB_PASSWORD]');
});

it('recognises a private key in a string, a diff and base64, but not its header alone', () => {
  const secrets = Object.assign([], { isPublic: () => false });
  const key = newPrivateKey();
  const joined = key.replaceAll('\n', '\\n" +\n  "');
  for (const text of [key, JSON.stringify({ key }), key.replace(/^/gm, '+'), joined, btoa(key)]) {
    expect(redact(text, secrets)).toContain('[redacted PRIVATE KEY]');
    expect(redact(text, secrets)).not.toContain(key.split('\n')[1]?.slice(5));
  }
  const code = `if (pem.startsWith('-----BEGIN PRIVATE KEY-----')) return sum === '${'0123456789abcdefg'.repeat(3)}';`;
  expect(redact(code, secrets)).toBe(code);
});
