import { folderOf } from '../../base/paths.js';
import type { FileOutcome } from './file-outcome.js';

const SUFFIX = '_counterexample';
const DECLARATION = /^(?:func|type|var|const) +([\p{L}\w]+)/gmu;
const GROUP = /^(?:type|var|const) \(\n[\s\S]*?^\)/gm;
/** A name, or a literal or comment in which names do not count. */
const TOKEN = /"(?:\\.|[^"\\\n])*"|`[^`]*`|'(?:\\.|[^'\\])+'|\/\/.*|\/\*[\s\S]*?\*\/|(?<!\w\.)\b[\p{L}\w]+/gu;

function namesIn(source: string): string[] {
  const grouped = (source.match(GROUP) ?? []).flatMap((group) => [...group.matchAll(/^\t(\w+)/gm)]);
  const names = [...source.matchAll(DECLARATION), ...grouped].map(([, name = '']) => name);
  return names.filter((name) => name !== '_' && name !== 'init');
}

const packageOf = (source: string): string | undefined => /^package (\w+)/m.exec(source)?.[1];

export function goTestsIn(source: string): string[] {
  return namesIn(source).filter((name) => /^(?:Test|Example|Fuzz)/.test(name) && name !== 'TestMain');
}

/** A test file with another path, and other names, where the files in its folder have taken its own. */
export function besideGoFiles(
  file: { readonly path: string; readonly text: string },
  neighbours: ReadonlyMap<string, string>,
): { path: string; text: string } {
  const samePackage = [...neighbours.values()].filter((source) => packageOf(source) === packageOf(file.text));
  const taken = new Set(samePackage.flatMap(namesIn));
  const clashes = new Set(namesIn(file.text).filter((name) => taken.has(name)));
  const freeName = (name: string): string => {
    if (name === 'TestMain') return `unused${name}`;
    return taken.has(name) ? freeName(name + SUFFIX) : name;
  };
  const folder = folderOf(file.path);
  // The end of a file's name may be a build constraint, so its start is what changes.
  const freePath = (name: string): string => (neighbours.has(folder + name) ? freePath(`x${name}`) : folder + name);
  return {
    path: freePath(file.path.slice(folder.length)),
    text: file.text.replace(TOKEN, (token) => (clashes.has(token) ? freeName(token) : token)),
  };
}

/** Undoes `besideGoFiles` in the results. */
export function withOwnNames(outcome: FileOutcome, path: string): FileOutcome {
  if (outcome.is === 'unusable' || !path.endsWith('.go')) return outcome;
  return { ...outcome, tests: outcome.tests.map(({ name }) => ({ file: path, name: name.replaceAll(SUFFIX, '') })) };
}

/** The other test files of this file's folder that the compiler complains of. */
export function brokenGoTests(output: string, path: string, files: readonly string[]): string[] {
  if (!path.endsWith('.go')) return [];
  const named = [...output.matchAll(/([^\s/]+_test\.go):\d+:\d+: /g)].map(([, name]) => folderOf(path) + name);
  return files.filter((file) => file !== path && named.includes(file));
}
