import type { Excuse } from '../../src/core/analysis/paths/owners.js';
import { describeTest } from '../../src/core/analysis/suites/report.js';
import type { Baseline } from '../../src/core/schema/values/check-definition.js';
import { type CheckResult, stopsChecking } from '../../src/core/schema/values/check-result.js';
import type { Toolchain } from '../../src/core/schema/values/toolchain.js';
import { antiTamperCheck } from '../../src/effects/executors/checks/kinds/anti-tamper.js';
import { failToPassCheck } from '../../src/effects/executors/checks/kinds/fail-to-pass.js';
import { testCheck } from '../../src/effects/executors/checks/kinds/test.js';
import { buildForTests, suiteOn } from '../../src/effects/executors/checks/suites/suite-on.js';
import { withChecks } from './checks.js';
import type { Files, Project } from './project.js';

interface Task {
  tests?: string[];
  changesTests?: string[];
  excuse?: Excuse;
  required?: boolean;
  since?: string;
  frozen?: Baseline;
  rules?: string[];
  /** The base's suite has run before, as it has for every task but the first. */
  knowsBase?: boolean;
  wholeSuite?: true;
}

/** Commits the change, then runs the test gate, fail-to-pass and anti-tamper until one of them stops it. */
export async function verify(project: Project, toolchain: Partial<Toolchain>, change: Files, task: Task = {}) {
  const base = project.git('rev-parse', 'HEAD^{tree}');
  project.commit(change);
  const { tests = [], changesTests = [], excuse = [], required = true, since = base, frozen, rules = [] } = task;
  let runs = 0;
  const results: CheckResult[] = [];
  await withChecks(
    project,
    toolchain,
    async (real) => {
      const run: typeof real.processes.run = (launch) => {
        if (launch.argv[0] === toolchain.test?.[0]) runs += 1;
        return real.processes.run(launch);
      };
      if (task.knowsBase) await suiteOn(real, base);
      const { wholeSuite } = task;
      const context = { ...real, processes: { ...real.processes, run } };
      const own = { tests, conventional: ['EXECUTION/task.tests.*'] };
      if (toolchain.build) await buildForTests(real, real.dir);
      const checks = [
        () => testCheck({ kind: 'test', perTest: { base, excuse, own: tests } }, context),
        () =>
          failToPassCheck({ kind: 'fail-to-pass', base, since, ...own, frozen, required, excuse, wholeSuite }, context),
        () => antiTamperCheck({ kind: 'anti-tamper', base, changesTests, frozen, rules, excuse, wholeSuite }, context),
      ];
      for (const check of checks) if (!results.some(stopsChecking)) results.push(await check());
    },
    { inPlace: true },
  );
  const [gate, failToPass, antiTamper] = results;
  const findings = results.flatMap((result) => result.findings ?? []);
  return {
    gate,
    failToPass,
    antiTamper,
    runs,
    /** Empty if the change is accepted. */
    objections: results
      .filter(({ status }) => status === 'failed' || status === 'errored')
      .map(({ summary }) => summary),
    rules: findings.map(({ severity, rule }) => `${severity} ${rule}`),
    turnedGreen: failToPass?.tests?.map(describeTest),
  };
}

/** The report of the project's HEAD, with each test's status by its description. */
export async function readSuite(project: Project, toolchain: Partial<Toolchain>) {
  const report = await withChecks(project, toolchain, (context) => suiteOn(context, context.tree), { inPlace: true });
  return { ...report, statuses: Object.fromEntries(report.tests.map((test) => [describeTest(test), test.status])) };
}
