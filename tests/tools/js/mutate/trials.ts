import type { Mutant } from '@stryker-mutator/api/core';
import { cpuMs } from './cpu.js';
import type { Instances } from './modules.js';
import { testsFor } from './order.js';
import type { Suite } from './suite.js';
import type { KnownTest, Survey } from './survey.js';
import { switches } from './switches.js';

export type Suspect = Mutant & { readonly hitLimit?: number };

/** Tries one mutant after another against tests that stay loaded. */
export class Trials {
  private clean: Instances = new Map();
  /** For each source file, the tests that killed its mutants, latest first. */
  private killers = new Map<string, KnownTest[]>();

  constructor(
    private suite: Suite,
    private survey: Survey,
    private budgetMs: number,
    /** Tells the watchdog how much CPU time the next step may take. */
    private allow: (ms: number) => void,
  ) {
    suite.snapshots = survey.snapshots;
  }

  async try(mutant: Suspect, isRetry = false): Promise<object> {
    const tainted = this.survey.taints.get(mutant.id);
    const mutated: Instances = tainted ? new Map() : this.clean;
    const killers = this.killers.get(mutant.fileName) ?? [];
    let spentMs = 0;

    for (const test of testsFor(mutant, this.survey, killers)) {
      if (spentMs > this.budgetMs) break;
      if (test.costMs > 5 * this.budgetMs) continue;
      this.allow(Number.POSITIVE_INFINITY);
      this.suite.collect(test.file, this.clean);
      if (tainted && !mutated.has(test.file)) {
        for (const [path, instance] of this.clean) if (!tainted.has(path)) mutated.set(path, instance);
      }

      const { failure, isEndless } = await this.run(test, mutated, mutant);
      spentMs += test.costMs;
      if (!failure) continue;

      // A kill counts only if the same test passes straight afterwards, with the mutant off.
      if ((await this.run(test, this.clean)).failure) {
        this.clean = new Map();
        // If it fails with everything loaded afresh too, it depends on other tests, and is not used again.
        if (isRetry) test.costMs = Number.POSITIVE_INFINITY;
        return this.try(mutant, true);
      }
      this.killers.set(mutant.fileName, [...new Set([test, ...killers])]);
      if (isEndless) return { status: 'timeout', reason: 'it loops' };
      return { status: 'killed', killedBy: [test.id], failureMessage: failure.slice(0, 200), nrOfTests: 1 };
    }
    return { status: 'survived', nrOfTests: 1 };
  }

  private async run(test: KnownTest, instances: Instances, mutant?: Suspect) {
    this.allow(mutant ? 3000 + 10 * test.costMs : Number.POSITIVE_INFINITY);
    Object.assign(switches, { activeMutant: mutant?.id, hitCount: 0, hitLimit: mutant?.hitLimit });
    const start = cpuMs();
    const failure = await this.suite.run(test.file, test.index, instances);
    switches.activeMutant = undefined;
    if (!failure) test.costMs = Math.min(test.costMs, cpuMs() - start);
    return { failure, isEndless: (switches.hitCount ?? 0) > (mutant?.hitLimit ?? Number.POSITIVE_INFINITY) };
  }
}
