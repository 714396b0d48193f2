import { reviewChange } from '../../../../../src/effects/executors/checks/syntax/review-change.js';
import { type Texts, twoTrees } from '../trees.js';

export function assessmentOf(edits: Texts, base: Texts = {}) {
  return reviewChange(twoTrees(base, edits), 'base', 'tree');
}

export async function review(path: string, text: string, before?: string): Promise<string[]> {
  const { findings } = await assessmentOf({ [path]: text }, before === undefined ? {} : { [path]: before });
  return findings.map(({ severity, rule }) => `${severity} ${rule}`);
}
