import { PRIVATE_KEY, privateKeysIn } from './private-keys.js';
import { spellingsOf } from './spellings.js';
import { isSecretName, secretParts } from './values.js';

export type Environment = Readonly<Record<string, string | undefined>>;

export function withoutSecrets(env: Environment, passed: readonly string[]): Environment {
  return Object.fromEntries(Object.entries(env).filter(([name]) => passed.includes(name) || !isSecretName(name)));
}

export interface Secret {
  readonly name: string;
  readonly value: string;
  /** Every form in which it is looked for, in text and in bytes read as Latin-1. */
  readonly spellings: readonly string[];
}

/** The values that are known. A plain list will do where there is no project. */
export interface Secrets extends Iterable<Secret> {
  /** Whether the base tree already holds it, in which case it is not secret. Called only for a value that was found. */
  isPublic?(secret: Secret): boolean;
  /** Treats what this commit holds as public too, since a pull brought it in. */
  allowHeldBy?(commit: string): void;
  /** Learns values that turned up in an agent's work. */
  add?(secrets: readonly Secret[]): void;
}

export const describeSecret = (name: string): string =>
  name === PRIVATE_KEY ? 'a private key' : `the value of ${name}`;

export function secretsIn(variables: Environment, source: 'environment' | 'dotenv' = 'environment'): Secret[] {
  return Object.entries(variables).flatMap(([name, text = '']) =>
    secretParts(name, text, source).map((value) => ({ name, value, spellings: spellingsOf(value) })),
  );
}

export function secretsFoundIn(text: string, secrets: Secrets): Secret[] {
  const isThere = ({ spellings }: Secret): boolean => spellings.some((spelling) => text.includes(spelling));
  const named = [...secrets].filter(isThere);
  // Without a base tree, a private key cannot be told from a committed fixture.
  if (!secrets.isPublic) return named;
  return [...named, ...privateKeysIn(text)].filter((secret) => !secrets.isPublic?.(secret));
}

export const findSecret = (text: string, secrets: Secrets): Secret | undefined => secretsFoundIn(text, secrets)[0];

export function redact(text: string, secrets: Secrets): string {
  const found = secretsFoundIn(text, secrets).flatMap(({ name, spellings }) =>
    spellings.map((spelling) => ({ name, spelling })),
  );
  // Longest first, so that a secret which holds another is hidden whole.
  found.sort((a, b) => b.spelling.length - a.spelling.length);
  return found.reduce((rest, { name, spelling }) => rest.replaceAll(spelling, () => `[redacted ${name}]`), text);
}

const HASH = /^(?:sha256:)?[0-9a-f]{40,64}$/;

/** A hash that happens to contain a secret's digits does not hold the secret. */
const isOwnHash = (text: string, secrets: Secrets): boolean =>
  HASH.test(text) && ![...secrets].some(({ value }) => value === text);

/** The keys and strings of a JSON value. */
function textsIn(value: unknown, texts: string[] = []): string[] {
  if (typeof value === 'string') texts.push(value);
  if (typeof value !== 'object' || value === null) return texts;
  for (const [key, item] of Object.entries(value)) {
    if (!Array.isArray(value)) texts.push(key);
    textsIn(item, texts);
  }
  return texts;
}

/** The first text in a JSON value that holds a secret. */
export function findSecretIn(value: unknown, secrets: Secrets): { secret: Secret; text: string } | undefined {
  const texts = textsIn(value);
  if (!findSecret(texts.join('\n'), secrets)) return undefined;
  for (const text of texts) {
    const secret = isOwnHash(text, secrets) ? undefined : findSecret(text, secrets);
    if (secret) return { secret, text };
  }
  return undefined;
}

/** Redacts every string in a JSON value. */
export function redactAll<T>(value: T, secrets: Secrets): T {
  if (!findSecretIn(value, secrets)) return value;
  return JSON.parse(JSON.stringify(value), (_key, item: unknown) =>
    typeof item !== 'string' || isOwnHash(item, secrets) ? item : redact(item, secrets),
  );
}
