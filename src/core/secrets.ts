export type Environment = Readonly<Record<string, string | undefined>>;

// GIT_AUTHOR_NAME and GIT_CONFIG_KEY_0 only look like secrets.
const SECRET_NAME = /SECRET|TOKEN|(?<!GIT_CONFIG_)KEY|PASSW(?:OR)?D|CREDENTIAL|AUTH(?!OR(?!I))|PRIVATE/i;
const PASSWORD_IN_URL = /:\/\/[^\s:/@]*:([^\s/@]+)@/;
// Hiding "true" or "postgres" everywhere would mangle prompts, ids and commands, and protect nothing.
const TOO_PLAIN = /^(?:.{0,5}|[a-z]{1,10}|\d{1,7})$/s;

function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name);
}

export function withoutSecrets(env: Environment, passed: readonly string[]): Environment {
  return Object.fromEntries(Object.entries(env).filter(([name]) => passed.includes(name) || !isSecretName(name)));
}

export interface Secret {
  readonly name: string;
  readonly value: string;
}

/** Every spelling to hide, longest first, so that a secret which holds another is hidden whole. */
export function secretsIn(env: Environment): Secret[] {
  const secrets: Secret[] = [];
  for (const [name, text = ''] of Object.entries(env)) {
    const value = isSecretName(name) ? text.trim() : (PASSWORD_IN_URL.exec(text)?.[1] ?? '');
    if (TOO_PLAIN.test(value)) continue;
    const spellings = new Set([value, JSON.stringify(value).slice(1, -1)]);
    for (const spelling of spellings) secrets.push({ name, value: spelling });
  }
  return secrets.sort((a, b) => b.value.length - a.value.length);
}

export function redact(text: string, secrets: readonly Secret[]): string {
  return secrets.reduce((rest, { name, value }) => rest.replaceAll(value, () => `[redacted ${name}]`), text);
}

const HASH = /^(?:sha256:)?[0-9a-f]{40,64}$/;

/** Redacts every string in a JSON value. A hash that happens to contain a secret's digits is left whole. */
export function redactAll<T>(value: T, secrets: readonly Secret[]): T {
  if (secrets.length === 0) return value;
  const text = JSON.stringify(value);
  const present = secrets.filter((secret) => text.includes(JSON.stringify(secret.value).slice(1, -1)));
  if (present.length === 0) return value;
  return JSON.parse(text, (_key, item: unknown) => {
    if (typeof item !== 'string') return item;
    const isOurs = HASH.test(item) && !present.some((secret) => secret.value === item);
    return isOurs ? item : redact(item, present);
  });
}
