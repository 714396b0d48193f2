import { diffArrays } from 'diff';
import type { Finding } from '../../../../src/core/schema/values/check-result.js';
import { openSources, type Sources } from '../../../../src/effects/executors/checks/syntax/sources.js';
import type { FileChange } from '../../../../src/effects/system/git/trees.js';

export type Texts = Record<string, string | null>;

function changeOf(path: string, before: string | undefined, after: string | undefined): FileChange {
  const [addedLines, removedLines]: [number[], number[]] = [[], []];
  let [older, newer] = [0, 0];
  for (const { added, removed, value } of diffArrays(before?.split('\n') ?? [], after?.split('\n') ?? [])) {
    for (const _ of value) {
      if (!added) older += 1;
      if (!removed) newer += 1;
      if (added) addedLines.push(newer);
      if (removed) removedLines.push(older);
    }
  }
  const status = before === undefined ? 'added' : after === undefined ? 'deleted' : 'modified';
  return { status, path, oldPath: path, addedLines, removedLines };
}

/** The trees `base` and `tree` in memory, for tables of hundreds of cases. checks.test.ts goes through real git. */
export function twoTrees(base: Texts, edits: Texts): Sources {
  const filesOf = (tree: string) =>
    new Map(
      Object.entries(tree === 'base' ? base : { ...base, ...edits }).flatMap(([path, text]) =>
        text === null ? [] : [[path, text] as const],
      ),
    );
  const unused = () => Promise.reject(new Error('reading needs no such call'));
  return openSources({
    list: async (tree) => [...filesOf(tree).keys()],
    read: async (tree, path) => filesOf(tree).get(path),
    readMany: async (tree, paths) => new Map([...filesOf(tree)].filter(([path]) => paths.includes(path))),
    changes: async () =>
      Object.keys(edits)
        .filter((path) => (base[path] ?? null) !== edits[path])
        .map((path) => changeOf(path, base[path] ?? undefined, edits[path] ?? undefined)),
    patch: unused,
    graft: unused,
    write: unused,
  });
}

/** The distinct findings that stop a change, as `severity rule`. */
export function stops(findings: readonly Finding[]): string[] {
  const blocking = findings.filter(({ severity }) => severity === 'error' || severity === 'suspect');
  return [...new Set(blocking.map(({ severity, rule }) => `${severity} ${rule}`))];
}
