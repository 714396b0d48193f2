import type { Finding } from '../../src/core/schema/values/check-result.js';
import { harnessFindings } from '../../src/effects/executors/checks/suites/harness.js';
import { compareTests } from '../../src/effects/executors/checks/syntax/compare-tests.js';
import { reviewChange } from '../../src/effects/executors/checks/syntax/review-change.js';
import { openSources, type Sources } from '../../src/effects/executors/checks/syntax/sources.js';
import { suspicionsOf } from '../../src/effects/executors/checks/syntax/suspicions.js';
import { openTrees } from '../../src/effects/system/git/read-trees.js';
import { openRepo } from '../../src/effects/system/git/repo.js';

export type Outcome = 'passed' | 'parked' | 'failed';

export interface Measured {
  readonly commit: string;
  readonly subject: string;
  readonly outcome: Outcome;
  /** Those that stop the commit. */
  readonly findings: readonly (Finding & { check: string })[];
  readonly durationMs: number;
}

/** Each check as far as it goes by reading. No commit declares `changesTests`, and no suite is run. */
const CHECKS: Record<string, (sources: Sources, base: string, tree: string) => Promise<readonly Finding[]>> = {
  tamper: async (sources, base, tree) => [
    ...(await compareTests(sources, base, tree, [])),
    ...(await harnessFindings(sources.trees, base, tree)),
  ],
  fit: async (sources, base, tree) => {
    const { fitted, others } = await suspicionsOf(sources, base, tree);
    return [...fitted, ...others];
  },
  review: async (sources, base, tree) => (await reviewChange(sources, base, tree)).findings,
};

export function outcomeOf(findings: readonly Finding[]): Outcome {
  if (findings.some(({ severity }) => severity === 'error')) return 'failed';
  return findings.length > 0 ? 'parked' : 'passed';
}

/** Judges each of the last commits that have exactly one parent against that parent. */
export async function measure(clone: string, count: number, skip: number): Promise<Measured[]> {
  const repo = await openRepo(clone);
  const sources = openSources(openTrees(repo));
  const log = await repo.git([
    'log',
    '--no-merges',
    '--min-parents=1',
    `-${count}`,
    `--skip=${skip}`,
    '--format=%H %s',
  ]);
  const measured: Measured[] = [];
  for (const row of log.split('\n').filter(Boolean)) {
    const [commit = '', ...words] = row.split(' ');
    const started = performance.now();
    const findings = [];
    for (const [check, run] of Object.entries(CHECKS)) {
      const found = await run(sources, `${commit}^`, commit);
      const stopping = found.filter(({ severity }) => severity === 'error' || severity === 'suspect');
      findings.push(...stopping.map((finding) => ({ ...finding, check })));
    }
    const durationMs = Math.round(performance.now() - started);
    measured.push({ commit, subject: words.join(' '), outcome: outcomeOf(findings), findings, durationMs });
  }
  return measured;
}
