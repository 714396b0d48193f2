import type { Secret } from './secrets.js';

/** The length of the longest key in practical use. */
export const KEY_CHARS = 16_000;

const PEM = new RegExp(`-----BEGIN [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----((?:(?!-----)[^]){0,${KEY_CHARS}})`, 'g');
/** "-----BEGIN" in base64, as a Kubernetes secret holds it. */
const ENCODED_PEM = /LS0tLS1CRUdJTi[A-Za-z0-9+/]{60,22000}/g;
const FULL_LINE_CHARS = 40;
export const PRIVATE_KEY = 'PRIVATE KEY';

/** The lines of base64 that follow a header, whatever quotes, escapes or marks of a diff stand between them. */
function keyLines(body: string): string[] {
  const text = body.replace(/\\+[nr]/g, '\n').replace(/^[^\w\n]*[A-Z][\w-]+: .*$/gm, '');
  const [block = ''] = /^(?:[^A-Za-z0-9]{0,40}[A-Za-z0-9][A-Za-z0-9+/=]{15,})+/.exec(text) ?? [];
  return block.match(/[A-Za-z0-9][A-Za-z0-9+/=]{15,}/g) ?? [];
}

function pemKeys(text: string): Secret[] {
  if (!text.includes('PRIVATE KEY')) return [];
  return [...text.matchAll(PEM)].flatMap(([, body = '']) => {
    const lines = keyLines(body);
    const full = lines.filter((line) => line.length >= FULL_LINE_CHARS && new Set(line).size > 16);
    // Use a middle line, since keys of one type may share their first line.
    const value = full[Math.floor(full.length / 2)];
    if (value === undefined) return [];
    const whole = body.slice(body.indexOf(lines[0] ?? ''), body.lastIndexOf(lines.at(-1) ?? '')) + lines.at(-1);
    return [{ name: PRIVATE_KEY, value, spellings: [whole, ...full.slice(full.length > 1 ? 1 : 0)] }];
  });
}

/**
 * Keys are recognised by their format, so they need not be configured. A header with no key after it does not count.
 */
export function privateKeysIn(text: string): Secret[] {
  const encoded = (text.match(ENCODED_PEM) ?? []).filter(
    (base64) => pemKeys(atob(base64.slice(0, base64.length - (base64.length % 4)))).length > 0,
  );
  return [...pemKeys(text), ...encoded.map((value) => ({ name: PRIVATE_KEY, value, spellings: [value] }))];
}

/** A file that is there to hold a key, as opposed to source code with a key in it. */
export function isKeyFile(text: string): boolean {
  const startsLikeOne = /^\s*(?:-----BEGIN |Bag Attributes|LS0tLS1CRUdJTi)/.test(text);
  const isServiceAccount = /^\s*\{/.test(text) && /"private_?key"\s*:/i.test(text);
  return (startsLikeOne || isServiceAccount) && privateKeysIn(text).length > 0;
}
