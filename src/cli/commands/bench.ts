import {
  type FixtureResult,
  type Regression,
  regressionFrom,
  type Totals,
  totalsOf,
} from '../../core/analysis/bench-score.js';
import { findSuite, loadBaseline, loadFixtures } from '../../effects/actions/bench/load.js';
import { runFixture } from '../../effects/actions/bench/run-fixture.js';
import { type Define, examples } from '../context/cli.js';
import { EXIT } from '../context/exit-codes.js';
import { flagNeeds, wholeNumber } from '../context/flags.js';
import { table } from '../render/table.js';

interface Flags {
  suite?: string;
  filter?: string;
  baseline?: string;
  failOnRegression?: number;
}

const DEFAULT_ALLOWANCE_PP = 3;

export const define: Define = (command, cli) => {
  command
    .description('score a suite of patches by the tests that they fix and break')
    .option('--suite <folder>', 'the suite (default: fixtures/bench, then the one that comes with alembic)')
    .option('--filter <glob>', 'only the fixtures whose id matches')
    .option('--baseline <file>', 'an earlier --json report to compare the solve rate with')
    .option(
      '--fail-on-regression <points>',
      `the drop to allow (default: ${DEFAULT_ALLOWANCE_PP})`,
      wholeNumber(0, 100),
    )
    .addHelpText('after', examples('alembic bench --json > baseline.json', 'alembic bench --baseline baseline.json'))
    .action(async (flags: Flags) => {
      if (flags.failOnRegression !== undefined && flags.baseline === undefined)
        throw flagNeeds('--fail-on-regression', '--baseline');
      const suite = findSuite(flags.suite);
      const fixtures = loadFixtures(suite, flags.filter);
      const baseline = flags.baseline === undefined ? undefined : loadBaseline(flags.baseline);

      const results: FixtureResult[] = [];
      for (const fixture of fixtures) {
        const result = await runFixture(fixture, { root: process.cwd(), env: process.env, signal: cli.signal });
        if (result.error) cli.warn(`${result.id}: ${result.error}`);
        results.push(result);
      }
      const totals = totalsOf(results);
      const allowance = flags.failOnRegression ?? DEFAULT_ALLOWANCE_PP;
      const regression = baseline === undefined ? undefined : regressionFrom(baseline, totals.solveRate, allowance);
      const report = { schemaVersion: 1, ranAt: new Date().toISOString(), suite, totals, results, regression };
      cli.print({ ok: !regression?.failed, ...report }, () => render(results, totals, regression));
      if (regression?.failed) cli.exitWith(EXIT.failed);
    });
};

const percent = (rate: number): string => `${(rate * 100).toFixed(1)}%`;

function render(results: readonly FixtureResult[], totals: Totals, regression: Regression | undefined): string {
  const rows = results.map(({ id, solved, fixRate, failToPass, passToPass }) => [
    id,
    solved ? 'yes' : 'no',
    percent(fixRate),
    `${failToPass.passed}/${failToPass.total}`,
    `${passToPass.passed}/${passToPass.total}`,
  ]);
  const lines = [
    table([['fixture', 'solved', 'fix rate', 'fail-to-pass', 'pass-to-pass'], ...rows]),
    `\nsolve rate: ${percent(totals.solveRate)} (${totals.solved}/${totals.fixtures})`,
  ];
  if (regression) {
    const { baselineSolveRate, deltaPp, failed } = regression;
    const change = `${deltaPp > 0 ? '+' : ''}${deltaPp.toFixed(1)} points`;
    lines.push(`baseline: ${percent(baselineSolveRate)} (${change})${failed ? ': a regression' : ''}`);
  }
  return lines.join('\n');
}
