// Which JSON Schemas a program can enforce. The prompt states the schema anyway, and the engine validates the answer.
import type { Json } from '../../base/primitives.js';

type JsonObject = { readonly [key: string]: Json };

const STRICT_KEYWORDS = new Set([
  ...['type', 'title', 'description', 'enum', 'const', 'anyOf', 'properties', 'required', 'additionalProperties'],
  ...['items', 'minItems', 'maxItems', 'minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum'],
]);

const SCALARS = new Set<unknown>(['string', 'number', 'integer', 'boolean', 'null']);

/** The root must be an object, and Claude Code refuses a `$schema` of a draft that it does not know. */
export function objectSchema(schema: Json | undefined): JsonObject | undefined {
  if (!isObject(schema) || schema.type !== 'object') return undefined;
  const { $schema: _draft, ...rest } = schema;
  return rest;
}

/** Codex asks for strict output, for which its service refuses optional properties, open objects and most keywords. */
export function isStrict(schema: Json | undefined): boolean {
  if (!isObject(schema) || !Object.keys(schema).every((keyword) => STRICT_KEYWORDS.has(keyword))) return false;
  if (Array.isArray(schema.anyOf)) return schema.anyOf.every(isStrict);
  if (schema.type === 'array') return isStrict(schema.items);
  if (schema.type !== 'object') return [schema.type].flat().every((type) => SCALARS.has(type));
  const { properties, required, additionalProperties } = schema;
  if (!isObject(properties) || !Array.isArray(required) || additionalProperties !== false) return false;
  return Object.entries(properties).every(([name, property]) => required.includes(name) && isStrict(property));
}

function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
