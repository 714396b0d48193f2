import { digest } from 'ohash';
import { stringify } from 'safe-stable-stringify';

/** SHA-256 (base64url) of canonical JSON. Not ohash's `hash`, which collides and has changed between releases. */
export function digestOf(value: unknown): string {
  return digest(stringify(value) ?? 'null');
}
