import type { Mutant } from '@stryker-mutator/api/core';
import { cpuMs } from './cpu.js';
import type { Instances } from './modules.js';
import type { Suite } from './suite.js';
import type { KnownTest, Survey } from './survey.js';
import { switches } from './switches.js';

export type Suspect = Mutant & { readonly hitLimit?: number };

const NEARBY = 30;

/** Tries one mutant after another against tests that stay loaded. */
export class Trials {
  private clean: Instances = new Map();
  /** For each source file, the tests that killed its mutants, latest first. They are the likeliest to kill the next. */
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
    let spentMs = 0;

    for (const test of this.testsFor(mutant)) {
      if (spentMs > this.budgetMs) break;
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
      const earlier = this.killers.get(mutant.fileName) ?? [];
      this.killers.set(mutant.fileName, [...new Set([test, ...earlier])]);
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

  /** The tests that could notice the mutant, the likeliest first. */
  private testsFor({ id, fileName }: Suspect): KnownTest[] {
    const { reachedBy, taints, tests } = this.survey;
    const tainted = taints.get(id);
    const importing = tainted ? tests.filter((test) => tainted.has(test.file)) : [];
    const able = new Set([...(reachedBy.get(id) ?? []), ...importing]);

    // A test that reaches nearby code which few others reach is about that code. Mutants are numbered in order.
    const interest = new Map<KnownTest, number>();
    for (let offset = -NEARBY; offset <= (tainted ? 4 : 1) * NEARBY; offset++) {
      const reaching = reachedBy.get(String(Number(id) + offset)) ?? [];
      const share = 1 / reaching.length / (10 + Math.abs(offset));
      for (const test of reaching) interest.set(test, (interest.get(test) ?? 0) + share);
    }
    // So is one whose file is named after the mutant's file or folder.
    const names = fileName.replace(/\.ts$/, '').split('/').slice(-2);
    const worth = (test: KnownTest) =>
      (((interest.get(test) ?? 0) + 1e-4) * (names.some((name) => test.file.includes(name)) ? 10 : 1)) /
      (test.costMs + 2);

    const ranked = [...able].map((test) => ({ test, worth: worth(test) })).sort((a, b) => b.worth - a.worth);
    const killers = (this.killers.get(fileName) ?? []).filter((test) => able.has(test));
    const cheapest = [...able].sort((a, b) => a.costMs - b.costMs);
    const inTurn = ranked.flatMap(({ test }, place) => [killers[place] ?? test, test, cheapest[place] ?? test]);
    return [...new Set(inTurn)].filter((test) => test.costMs <= 5 * this.budgetMs);
  }
}
