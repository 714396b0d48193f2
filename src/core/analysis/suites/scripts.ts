import * as z from 'zod';
import { parseJson } from '../../base/json.js';

export type Scripts = Readonly<Record<string, string>>;

const Manifest = z.object({ scripts: z.record(z.string(), z.union([z.string(), z.array(z.string())])) });

/** The scripts of a package.json or composer.json. */
export function scriptsIn(manifest: string | undefined): Scripts {
  const scripts = Object.entries(parseJson(Manifest, manifest ?? '')?.scripts ?? {});
  return Object.fromEntries(scripts.map(([name, script]) => [name, [script].flat().join(' && ')]));
}

const RULE = /^([\w./-]+)\s*:(?!=)(.*(?:\n(?:\t.*|(?=\n+\t)))*)/gm;

/** The rules of a Makefile by target, each with its prerequisites and recipe. */
export function rulesIn(makefile: string | undefined): Scripts {
  return Object.fromEntries([...(makefile ?? '').matchAll(RULE)].map(([, target, body]) => [target, body]));
}

export function withRules(makefile: string, rules: Scripts): string {
  const present = rulesIn(makefile);
  const lost = Object.entries(rules).filter(([target]) => !Object.hasOwn(present, target));
  const replaced = makefile.replace(RULE, (rule, target) =>
    Object.hasOwn(rules, target) ? `${target}:${rules[target]}` : rule,
  );
  return [replaced, ...lost.map(([target, body]) => `${target}:${body}\n`)].join('\n');
}

export const wordsOf = (command: string): string[] => command.split(/[\s;&|()'"]+/).filter(Boolean);

const RUNS_SCRIPTS = /\b(?:npm|pnpm|yarn|bun|run-[sp]|npm-run-all|concurrently|turbo|composer|make|MAKE)\b|--run\b|@\w/;

/** The names of the scripts that a command may run, directly or through one another, with their hooks. */
export function scriptsRunBy(command: string, scripts: Scripts, { isMakefile = false } = {}): string[] {
  const names = Object.keys(scripts);
  const found = new Set<string>();
  const pending = RUNS_SCRIPTS.test(command) ? [command] : [];
  for (const text of pending) {
    for (const word of wordsOf(text).map((part) => part.replace(/^(?:@|npm:)/, ''))) {
      const isNamed = (name: string): boolean =>
        word.endsWith(':*') ? name.startsWith(word.slice(0, -1)) : [word, `pre${word}`, `post${word}`].includes(name);
      for (const name of names.filter((candidate) => isNamed(candidate) && !found.has(candidate))) {
        found.add(name);
        const script = scripts[name] ?? '';
        if (RUNS_SCRIPTS.test(script)) pending.push(script);
        else if (isMakefile) pending.push(script.split('\n')[0] ?? '');
      }
    }
  }
  return [...found];
}

/** A command followed by the text of every script that it may run. */
export function expandCommand(argv: readonly string[], files: ReadonlyMap<string, string>): string {
  const command = argv.join(' ');
  const rules = rulesIn(argv[0] === 'make' ? files.get('Makefile') : undefined);
  const recipes = scriptsRunBy(command, rules, { isMakefile: true }).map((target) => rules[target]);
  const outer = [command, ...recipes].join('\n');
  const scripts = scriptsIn(files.get(argv[0] === 'composer' ? 'composer.json' : 'package.json'));
  return [outer, ...scriptsRunBy(outer, scripts).map((name) => scripts[name])].join('\n');
}

export const SCRIPT_FILES = ['package.json', 'composer.json', 'Makefile'];

const INTERPRETED =
  /(?:^|[\s;&|@])(?:node|tsx|python3?|sh|bash|php|go run)(?: +--(?!check|test\b)\S+)* +([\w./][\w./-]*)/g;
const EXECUTED = /(?:^|[;&|@\t]) *(\.?[\w-]*\/[\w./-]+)/gm;

/** The project's own programs that a command starts, such as `scripts/lint.mjs`. */
export function programsIn(command: string): string[] {
  const matches = [...command.matchAll(INTERPRETED), ...command.matchAll(EXECUTED)];
  return matches.map(([, path = '']) => path.replace(/^\.\//, ''));
}
