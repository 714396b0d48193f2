import type { Finding } from '../../schema/values/check-result.js';
import { roleOf } from '../paths/paths.js';
import { isMutable, MUTATION_TOOLS, type MutationToolName } from './tools.js';

export interface Edit {
  readonly path: string;
  readonly before: string;
  readonly after: string;
  readonly addedLines: readonly number[];
  readonly removedLines: readonly number[];
}

interface Directive {
  readonly file: string;
  readonly line: number;
  /** The directive and the code after it. They are equal when both were only moved. */
  readonly key: string;
}

/** Finds directives that the change adds to disable mutants. Existing ones are not reported. */
export function switchFindings(tool: MutationToolName, edits: readonly Edit[]): Finding[] {
  const { title, off, on, activeMutantSign } = MUTATION_TOOLS[tool];
  const sources = edits.filter(({ path }) => isMutable(tool, path));
  const code = edits.filter(({ path }) => roleOf(path) !== 'other');
  const switchedOff = unmatched(added(sources, off), removed(sources, off)).map(
    ({ file, line }): Finding => ({
      rule: 'mutants-disabled',
      severity: 'error',
      file,
      line,
      message: `this switches ${title}'s mutants off. Remove it, and add tests that kill them`,
    }),
  );
  const leftOff = sources
    .filter((edit) => unmatched(removed([edit], on), added([edit], on)).length > removed([edit], off).length)
    .map(
      ({ path }): Finding => ({
        rule: 'mutants-disabled',
        severity: 'error',
        file: path,
        message: `the comment that switched ${title}'s mutants on again was moved or removed. Put it back`,
      }),
    );
  const tells = unmatched(added(code, activeMutantSign), removed(code, activeMutantSign)).map(
    ({ file, line }): Finding => ({
      rule: 'mutant-detected',
      severity: 'suspect',
      file,
      line,
      message: `this asks whether ${title} is running a mutant. Tests must kill mutants by what the code does`,
    }),
  );
  return [...switchedOff, ...leftOff, ...tells];
}

/** The base's config applies to this change, but a narrower one would apply to every later change. */
export function configFindings(tool: MutationToolName, file: string, before: string, after: string): Finding[] {
  if (before === after) return [];
  const { title, narrowingKeys } = MUTATION_TOOLS[tool];
  const oldLines = new Set(before.split('\n'));
  const narrows = narrowingKeys.test(after) && after.split('\n').some((line) => !oldLines.has(line));
  const message = narrows
    ? `the change edits a config that takes mutants away from ${title}. Undo that, or have a person approve it`
    : `${title} ran with the config as it was before this change`;
  return [{ rule: 'mutation-config-changed', severity: narrows ? 'suspect' : 'note', file, message }];
}

function added(edits: readonly Edit[], pattern: RegExp | undefined): Directive[] {
  return edits.flatMap(({ path, after, addedLines }) => directives(path, after, addedLines, pattern));
}

function removed(edits: readonly Edit[], pattern: RegExp | undefined): Directive[] {
  return edits.flatMap(({ path, before, removedLines }) => directives(path, before, removedLines, pattern));
}

function directives(file: string, text: string, numbers: readonly number[], pattern: RegExp | undefined): Directive[] {
  const lines = text.split('\n');
  return numbers
    .filter((line) => pattern?.test(lines[line - 1] ?? ''))
    .map((line) => ({ file, line, key: `${lines[line - 1]}${lines[line] ?? ''}`.replace(/\s/g, '') }));
}

function unmatched(newer: readonly Directive[], older: readonly Directive[]): Directive[] {
  const spare = older.map(({ key }) => key);
  return newer.filter(({ key }) => {
    const index = spare.indexOf(key);
    if (index >= 0) spare.splice(index, 1);
    return index < 0;
  });
}
