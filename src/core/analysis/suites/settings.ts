import * as z from 'zod';
import { parseJson } from '../../base/json.js';
import { rulesIn, scriptsIn, scriptsRunBy, withRules } from './scripts.js';

/** Where a gate's settings are, in files that hold other things too. */
export interface SettingsOf {
  /** The gate's command, with the scripts that it runs. */
  readonly command: string;
  /** Keys of package.json. */
  readonly keys: readonly string[];
  /** Headers of TOML and INI sections. */
  readonly sections: RegExp;
}

export const TEST_SETTINGS = {
  keys: ['jest', 'mocha', 'ava', 'tap', 'c8', 'nyc'],
  sections: /^\[+(?:tool[.:]pytest|pytest|tool\.coverage|coverage:|testenv|test\])/,
};

export const LINT_SETTINGS = {
  keys: ['eslintConfig', 'eslintIgnore', 'xo', 'standard'],
  sections: /^\[+(?:tool\.(?:ruff|pylint|mypy)|flake8|mypy|pylint|(?:workspace\.)?lints)/,
};

const JSON_MANIFEST = /(?:^|\/)(?:package|composer)\.json$/;
const SECTIONED = /(?:^|\/)(?:pyproject\.toml|setup\.cfg|tox\.ini|Cargo\.toml)$/;

export const holdsSettings = (path: string): boolean =>
  JSON_MANIFEST.test(path) || SECTIONED.test(path) || path === 'Makefile';

/** A manifest with one gate's settings as another version has them. It is returned untouched if they are equal. */
export function withSettings(path: string, text: string, from: string, settings: SettingsOf): string {
  if (JSON_MANIFEST.test(path)) return withJsonSettings(text, from, settings);
  if (SECTIONED.test(path)) return withSections(text, from, settings.sections);
  const [own, wanted] = [rulesIn(text), rulesIn(from)];
  const targets = scriptsRunBy(settings.command, wanted, { isMakefile: true }).filter(
    (name) => own[name] !== wanted[name],
  );
  const rules = Object.fromEntries(targets.map((name) => [name, wanted[name] ?? '']));
  return targets.length > 0 ? withRules(text, rules) : text;
}

const Table = z.record(z.string(), z.unknown());
const NPM_PLACEHOLDER = 'Error: no test specified';

function withJsonSettings(text: string, from: string, { command, keys }: SettingsOf): string {
  const [own, other] = [parseJson(Table, text), parseJson(Table, from)];
  if (!own || !other) return text;
  const [ownScripts, otherScripts] = [scriptsIn(text), scriptsIn(from)];
  const wanted = scriptsRunBy(command, otherScripts).filter((name) => !otherScripts[name]?.includes(NPM_PLACEHOLDER));
  // If the other version has no such script, this one introduces the gate, and there is nothing to restore.
  const hooks = wanted.flatMap((name) => [`pre${name}`, name, `post${name}`]);
  const names = hooks.filter((name) => ownScripts[name] !== otherScripts[name]);
  const changedKeys = keys.filter((key) => JSON.stringify(own[key]) !== JSON.stringify(other[key]));
  if (names.length + changedKeys.length === 0) return text;
  const scripts = { ...Table.safeParse(own.scripts).data, ...pick(Table.safeParse(other.scripts).data ?? {}, names) };
  return `${JSON.stringify({ ...own, ...pick(other, changedKeys), scripts }, null, 2)}\n`;
}

function pick(table: Readonly<Record<string, unknown>>, keys: readonly string[]): Record<string, unknown> {
  return Object.fromEntries(keys.map((key) => [key, table[key]]));
}

function withSections(text: string, from: string, header: RegExp): string {
  const sectionsOf = (source: string): string[] => source.split(/^(?=\[)/m).map((section) => section.trim());
  const isWanted = (section: string): boolean => header.test(section);
  const wanted = sectionsOf(from).filter(isWanted);
  const own = sectionsOf(text);
  if (own.filter(isWanted).join() === wanted.join()) return text;
  return `${[...own.filter((section) => !isWanted(section)), ...wanted].join('\n\n')}\n`;
}
