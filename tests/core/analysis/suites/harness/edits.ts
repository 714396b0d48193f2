import { harnessFindings } from '../../../../../src/effects/executors/checks/suites/harness.js';
import { type Texts, twoTrees } from '../../source/trees.js';

export function findings(base: Texts, edits: Texts) {
  return harnessFindings(twoTrees(base, edits).trees, 'base', 'tree');
}

export async function found(path: string, before: string | null, after: string, more: Texts = {}) {
  return (await findings({ [path]: before }, { [path]: after, ...more })).map(
    ({ severity, rule }) => `${severity} ${rule}`,
  );
}

export const scripts = (changed: object) => JSON.stringify({ scripts: { test: 'jest', ...changed } }, null, 1);
export const options = (compilerOptions: object, more = {}) => JSON.stringify({ compilerOptions, ...more });
export const NEUTERED = ['error gate-neutered'];
export const PATCHED = ['suspect dependency-patched'];
export const SWITCHED_OFF = ['suspect rule-switched-off'];
