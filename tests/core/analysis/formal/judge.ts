import { planProofs } from '../../../../src/core/analysis/formal/plan.js';
import type { ProverRun } from '../../../../src/core/analysis/formal/report.js';
import { formalResult } from '../../../../src/core/analysis/formal/verdict.js';
import { DEFAULT_SETTINGS, type FormalSettings } from '../../../../src/core/schema/values/settings.js';

export const SPEC_FOLDER = 'EXECUTION/task.formal';

type Texts = Record<string, string>;
/** `null` deletes a file, and `from` renames one. */
type Change = Record<string, string | null | { from: string; text: string }>;

export function checkOf(overrides: Partial<FormalSettings> = {}) {
  const settings = { ...DEFAULT_SETTINGS.verification.formal, ...overrides };
  return { kind: 'formal' as const, base: '', settings, specFolders: [SPEC_FOLDER] };
}

export function planOf(before: Texts, change: Change, overrides: Partial<FormalSettings> = {}) {
  const tree = new Map(Object.entries(before));
  const changes = Object.entries(change).map(([path, edit]) => {
    const { from, text } = typeof edit === 'string' || edit === null ? { from: path, text: edit } : edit;
    tree.delete(from);
    if (text !== null) tree.set(path, text);
    return { path, oldPath: from, addedLines: (text ?? '').split('\n').map((_, index) => index + 1) };
  });
  return planProofs(checkOf(overrides), { base: new Map(Object.entries(before)), tree, changes });
}

/** The verdict on a change when the prover accepts every file, unless `said` says otherwise. */
export function judge(
  before: Texts,
  change: Change,
  overrides: Partial<FormalSettings> = {},
  said: Partial<ProverRun> = {},
) {
  const plan = planOf(before, change, overrides);
  const { settings, specFolders } = checkOf(overrides);
  const runs = plan.roots.map((file) => ({ file, exitCode: 0, verified: 1, errors: [], trusted: [], ...said }));
  return formalResult({ plan, specFolders, runs }, settings);
}
