// A project's files, parsed. One that is absent or malformed counts as empty.
import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import { isRecord } from '../../base/typed-keys.js';
import type { ProjectFacts } from '../../formats/stacks/stacks.js';

export type Readable = Pick<ProjectFacts, 'readFile'>;

function parsed(facts: Readable, path: string, parse: (text: string) => unknown): unknown {
  const text = facts.readFile?.(path);
  try {
    return text === undefined ? undefined : parse(text.replace(/^\uFEFF/, ''));
  } catch {
    return undefined;
  }
}

export const jsonAt = (facts: Readable, path: string): unknown => parsed(facts, path, JSON.parse);
export const tomlAt = (facts: Readable, path: string): unknown => parsed(facts, path, parseToml);
export const yamlAt = (facts: Readable, path: string): unknown =>
  parsed(facts, path, (text) => parseYaml(text, { merge: true, logLevel: 'error' }));

/** Python's dialect, in which indented lines continue a value. npm's INI libraries drop those lines. */
export function parseIni(text: string): Record<string, Record<string, string>> {
  const sections = text.replace(/\r/g, '').split(/^(?=\[.+\]\s*$)/m);
  const entries = sections.map((section) => {
    const values = [...section.matchAll(/^([\w.-]+) *[=:] *(.*(?:\n+[ \t#].*)*)/gm)];
    return [/^\[(.+)\]/.exec(section)?.[1] ?? '', Object.fromEntries(values.map(([, key, value]) => [key, value]))];
  });
  return Object.fromEntries(entries);
}

export function valueAt(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((inner, key) => (isRecord(inner) && Object.hasOwn(inner, key) ? inner[key] : undefined), value);
}

export const entriesOf = (value: unknown): [string, unknown][] => (isRecord(value) ? Object.entries(value) : []);

/** One value is a list of one. */
export const itemsOf = (value: unknown): unknown[] => (value == null ? [] : [value].flat());

export const textsOf = (value: unknown): string[] => itemsOf(value).filter((item) => typeof item === 'string');
