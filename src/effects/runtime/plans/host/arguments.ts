import { types } from 'node:util';
import { LIMITS } from '../../../../core/base/limits.js';
import type { Json } from '../../../../core/base/primitives.js';

function plain(key: string, value: unknown): unknown {
  const name = key === '' ? 'the argument' : `"${key}"`;
  if (types.isPromise(value)) throw new Error(`${name} is a promise that was not awaited`);
  if (types.isSet(value)) return [...value];
  const kind = types.isMap(value) ? 'Map' : types.isRegExp(value) ? 'RegExp' : typeof value;
  if (['function', 'symbol', 'bigint', 'Map', 'RegExp'].includes(kind)) {
    throw new Error(`${name} is a ${kind}, which cannot be journalled`);
  }
  // A zod schema is converted to JSON Schema.
  const { toJSONSchema } = Object(value);
  return key === 'schema' && typeof toJSONSchema === 'function' ? { ...toJSONSchema.call(value) } : value;
}

function isTooDeep(value: unknown, allowed: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return allowed === 0 || Object.values(value).some((inner) => isTooDeep(inner, allowed - 1));
}

/** A call's arguments as the journal will hold them. It throws where JSON would silently lose something. */
export function asJson(args: unknown): Json | undefined {
  if (args === undefined) return undefined;
  const text = JSON.stringify(args, plain);
  if (Buffer.byteLength(text) > LIMITS.fileBytes) {
    throw new Error(`the arguments are larger than ${LIMITS.fileBytes / 2 ** 20} MiB`);
  }
  const json: Json = JSON.parse(text);
  if (isTooDeep(json, LIMITS.nesting)) throw new Error(`the arguments are nested more than ${LIMITS.nesting} deep`);
  return json;
}
