import { bare, likelyMeant } from '../../base/spelling.js';
import { fault, type Path, type Source } from './source.js';

/** Reads the fields of one YAML map as people type them: in any case, with `_` or `-`, one value for a list of one. */
export interface Fields<Name extends string> {
  raw(name: Name): unknown;
  text(name: Name): string | undefined;
  list(name: Name): string[] | undefined;
  flag(name: Name): boolean | undefined;
  count(name: Name): number | undefined;
  pathOf(name: Name): Path;
  /** The keys that are no field, with their values. */
  readonly others: readonly (readonly [unknown, unknown])[];
}

export interface Vocabulary<Name extends string> {
  readonly names: readonly Name[];
  /** Other words for a field that would be dangerous to ignore, and wrong to guess. */
  readonly mistaken?: Readonly<Record<string, Name>>;
  /** Keys that look like typos and are not. */
  readonly unrelated?: readonly string[];
}

/** Keys are matched once per file, as ten thousand tasks repeat the same few. */
export function fieldReader<Name extends string>(
  source: Source,
  vocabulary: Vocabulary<Name>,
): (map: ReadonlyMap<unknown, unknown>, path: Path) => Fields<Name> {
  const meanings = new Map<string, Name | undefined>();

  function meaningOf(key: string, path: Path): Name | undefined {
    if (meanings.has(key)) return meanings.get(key);
    const name = vocabulary.names.find((known) => bare(known) === bare(key));
    const mistaken = new Map(Object.entries(vocabulary.mistaken ?? {})).get(bare(key));
    const meant =
      name || vocabulary.unrelated?.includes(key) ? undefined : (mistaken ?? likelyMeant(key, vocabulary.names));
    if (meant) fault(source, [...path, key], `unknown key "${key}"`, `did you mean "${meant}"?`);
    meanings.set(key, name);
    return name;
  }

  return (map, path) => {
    const keys = new Map<Name, string>();
    const others: [unknown, unknown][] = [];
    for (const [key, value] of map) {
      const name = typeof key === 'string' ? meaningOf(key, path) : undefined;
      if (name && keys.has(name))
        fault(source, [...path, String(key)], `"${key}" repeats "${keys.get(name)}"`, 'keep one of them');
      if (name) keys.set(name, String(key));
      else others.push([key, value]);
    }
    const pathOf = (name: Name): Path => [...path, keys.get(name) ?? name];
    const raw = (name: Name): unknown => (keys.has(name) && map.get(keys.get(name))) || undefined;
    const wrong = (name: Name, kind: string, hint: string): never =>
      fault(source, pathOf(name), `"${name}" must be ${kind}`, hint);
    const QUOTE = 'put text that holds ": " or starts with [ or { in quotes';
    const text = (name: Name): string | undefined => {
      const value = raw(name);
      return value === undefined || typeof value === 'string' ? value : wrong(name, 'text', QUOTE);
    };
    return {
      raw,
      text,
      pathOf,
      others,
      list(name) {
        const items = [raw(name)].flat().filter((item) => item !== undefined && item !== null && item !== '');
        if (!items.every((item) => typeof item === 'string')) wrong(name, 'text, or a list of texts', QUOTE);
        return items.length > 0 ? (items as string[]) : undefined;
      },
      flag(name) {
        const word = text(name)?.trim().toLowerCase();
        if (word === undefined) return undefined;
        if (['true', 'yes', 'on'].includes(word)) return true;
        return ['false', 'no', 'off'].includes(word)
          ? false
          : wrong(name, 'true or false', `write ${name}: false, or leave it out`);
      },
      count(name) {
        const digits = text(name)?.trim();
        if (digits === undefined) return undefined;
        return /^\d{1,9}$/.test(digits) ? Number(digits) : wrong(name, 'a whole number', 'write digits only');
      },
    };
  };
}
