import { setTimeout } from 'node:timers/promises';
import type { CoverageData } from '@stryker-mutator/api/core';
import { cpuMs } from './cpu.js';
import type { Instances } from './modules.js';
import type { Suite } from './suite.js';
import { switches } from './switches.js';

const MAX_TEST_MS = 45_000;

export interface KnownTest {
  readonly id: string;
  readonly file: string;
  readonly index: number;
  costMs: number;
}

export interface Survey {
  readonly tests: KnownTest[];
  /** For each mutant, the tests that reach it. */
  readonly reachedBy: Map<string, KnownTest[]>;
  /** For each mutant that is reached while modules load, those modules and all that import them. */
  readonly taints: Map<string, Set<string>>;
  readonly snapshots: Map<string, string>;
}

/** Stryker's dry run. A test that starts a process is left out, and so, with a warning, is one that fails. */
export async function takeSurvey(suite: Suite, files: readonly string[]) {
  const instances: Instances = new Map();
  const tests: KnownTest[] = [];
  switches.isCounting = true;

  const leaveOut = (what: string, failure: unknown) => {
    if (!suite.wantedProcess) warnings.push(`left out ${what}: ${String(failure).slice(0, 200)}`);
  };
  const warnings: string[] = [];
  for (const file of files) {
    suite.wantedProcess = false;
    try {
      for (const [index, { name }] of suite.collect(file, instances).entries()) {
        suite.wantedProcess = false;
        const id = `${file}#${index}`;
        switches.currentTestId = id;
        const start = cpuMs();
        const tooLong = setTimeout(MAX_TEST_MS, 'it does not end', { ref: false });
        const failure = await Promise.race([suite.run(file, index, instances), tooLong]);
        if (failure || suite.wantedProcess) leaveOut(`${file}, "${name}"`, failure);
        else tests.push({ id, file, index, costMs: cpuMs() - start });
      }
    } catch (error) {
      leaveOut(file, error);
    }
  }
  switches.isCounting = false;

  const hits = switches.mutantCoverage?.perTest ?? {};
  const reachedBy = invert(tests, (test) => hits[test.id]);
  const loadedBy = invert([...instances.keys()], (path) => hits[path]);
  const taints = new Map<string, Set<string>>();
  const hitsWhileLoading: CoverageData = {};
  const dependents = new Map<string, Set<string>>();
  for (const [mutant, paths] of loadedBy) {
    const key = paths.join();
    dependents.set(key, dependents.get(key) ?? suite.modules.withDependents(paths));
    taints.set(mutant, dependents.get(key) ?? new Set());
    hitsWhileLoading[mutant] = paths.reduce((sum, path) => sum + (hits[path]?.[mutant] ?? 0), 0);
  }

  const survey: Survey = { tests, reachedBy, taints, snapshots: suite.snapshots };
  const result = {
    status: 'complete',
    tests: tests.map(({ id, costMs }) => ({ id, name: id, status: 0, timeSpentMs: costMs })),
    mutantCoverage: {
      static: hitsWhileLoading,
      perTest: Object.fromEntries(tests.map(({ id }) => [id, hits[id] ?? {}])),
    },
  };
  return { survey, result, warnings };
}

function invert<T>(items: readonly T[], hitsOf: (item: T) => CoverageData | undefined): Map<string, T[]> {
  const byMutant = new Map<string, T[]>();
  for (const item of items) {
    for (const mutant of Object.keys(hitsOf(item) ?? {})) {
      if (!byMutant.has(mutant)) byMutant.set(mutant, []);
      byMutant.get(mutant)?.push(item);
    }
  }
  return byMutant;
}
