// Tells a credential from an ordinary setting, by the variable's name and the shape of its value.

// GIT_AUTHOR_NAME and GIT_CONFIG_KEY_0 only look like secrets.
const SECRET_NAME = /SECRET|TOKEN|(?<!GIT_CONFIG_)KEY|PASSW(?:OR)?D|CREDENTIAL|AUTH(?!OR(?!I))|PRIVATE/i;
/** API_KEY holds a credential, whereas AUTH_MODE and KEY_PREFIX only describe one. */
const CREDENTIAL_NAME =
  /SECRET|PASS(?:W(?:OR)?D|PHRASE)|(?:TOKEN|(?<!GIT_CONFIG_)KEY|CREDENTIAL|AUTH(?:ORIZATION)?|_PASS|_PWD|_SALT)S?[_\d]*$/i;

const PASSWORD_IN_URL = /:\/\/[^\s:/@]*:([^\s/@]+)@/;
// Hiding "true" or "postgres" everywhere would mangle logs, and protect nothing.
const TOO_PLAIN = /^(?:.{0,5}|[a-z]{1,10}|\d{1,7}|False|FALSE)$/s;
/** A URL or a path. Base64 that begins with a slash is neither. */
const LOCATION = /^(?:[a-z][\w+.:-]*:\/\/|(?:~|\.\.?)?\/(?![A-Za-z0-9+/]*[A-Z+][A-Za-z0-9+/]*=*$))/;
const TEMPLATE = /^(?:<.*>|\[.*\]|\{\{.*\}\}|\$\{.*\}|\$\(.*\)|\$[A-Z_]+)$|x{6}|X{6}|\*{3}|\.{3}/s;
const INSTRUCTION = /(?<![a-z])(?:your|change-?_?(?:me|this|it)?|replace-?_?(?:me)?|placeholder|example)(?![a-z])/i;
/** Longer than a mode or a method would be, and neither a host nor a sentence. */
const PASSPHRASE = /^(?:(?=.*\d)[^\s./]{12,}|[^\s./]{20,})$/;
const UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/gi;
/** A token in a URL must be this long, so that the id in a host's name is not taken for one. */
const URL_TOKEN_CHARS = 16;

export const isSecretName = (name: string): boolean => SECRET_NAME.test(name);

/** Generated text changes between letters, capitals and digits far more often than a name does. */
function looksRandom(word: string): boolean {
  const runs = word.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? [];
  if (word.length >= 20 && (/\d/.test(word) || runs.length === 1)) return new Set(word).size > 3;
  return word.length >= 8 && runs.length >= 4 && word.length / runs.length < 3;
}

export function randomParts(value: string): string[] {
  return [...(value.match(UUID) ?? []), ...value.split(/[^A-Za-z0-9]+/).filter(looksRandom)];
}

function shouldRedact(value: string): boolean {
  if (TOO_PLAIN.test(value)) return false;
  return randomParts(value).length > 0 || !(TEMPLATE.test(value) || INSTRUCTION.test(value));
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/**
 * The parts of a variable's value that must be hidden. In a dotenv file, a random-looking value counts under any name.
 */
export function secretParts(name: string, text: string, source: 'environment' | 'dotenv'): string[] {
  const value = text.trim();
  const password = PASSWORD_IN_URL.exec(value)?.[1];
  const parts = password === undefined ? [] : [password, decoded(password)];
  const isSuspect = source === 'dotenv' || isSecretName(name);
  const random = isSuspect ? randomParts(value) : [];
  const tokens = random.filter((part) => part.length >= URL_TOKEN_CHARS);
  const isCredential = CREDENTIAL_NAME.test(name) || (isSecretName(name) && PASSPHRASE.test(value));
  if (LOCATION.test(value)) parts.push(...(value.includes('://') ? tokens : []));
  else if (isCredential || random.length > 0) parts.push(value, ...(/\s/.test(value) ? tokens : []));
  return [...new Set(parts)].filter(shouldRedact);
}

/**
 * For what an agent prints while it works. Its dotenv files have not been read yet, and a single line of a key has no
 * header, so whatever could be a secret is hidden.
 */
export function maskLikelySecrets(line: string): string {
  const isLikely = (word: string): boolean => randomParts(word).some((part) => part.length >= 12);
  return line
    .replace(/(\w+)=(\S+)/g, (pair, name, value) =>
      secretParts(name, value, 'dotenv').length > 0 ? `${name}=…` : pair,
    )
    .replace(/[A-Za-z0-9+/]{60,}|[\w-]{12,}/g, (word) => (isLikely(word) ? '…' : word));
}
