import { resolve } from 'node:path';
import { Option } from 'commander';
import { oneLine } from '../../core/base/text.js';
import { examinationReport } from '../../core/reports/views/examination.js';
import { knownFailuresIn } from '../../core/schema/values/base-failures.js';
import type { Overrides } from '../../core/schema/values/scope.js';
import { checkReports, lastTrialOf } from '../../core/state/selectors/evidence.js';
import { taskById } from '../../core/state/selectors/tasks.js';
import { declaredTests, honourRun, waiveAllowed } from '../../effects/actions/audit/honour.js';
import { CHANGE, type CheckRequest, startCheck } from '../../effects/actions/execute/check.js';
import { completeTask } from '../../effects/actions/execute/complete.js';
import { sarifOf } from '../../effects/actions/execute/sarif.js';
import { writeViews } from '../../effects/store/runs/views.js';
import { replaceFile } from '../../effects/system/files.js';
import { refusedFor } from '../../effects/system/refused.js';
import { type Cli, type Define, examples } from '../context/cli.js';
import { exitOfAttempt } from '../context/exit-codes.js';
import { addVerificationFlags, conflictingFlags, flagNeeds, overridesOf, requireVerifying } from '../context/flags.js';
import { renderTrial } from '../render/attempt.js';
import { renderFailure } from '../render/status.js';

interface Flags extends CheckRequest, Overrides {
  format?: 'text' | 'json' | 'sarif';
  sarif?: string | true;
  run?: string;
}

const NEEDS_PERSON = 'hint: read the lines named above; tests that are meant to change go in --changes-tests';

const KNOWN_FAILURES = 'hint: nothing new fails; --known-failures excuses what the base fails too';

function formatOf({ json }: Cli, { format, sarif }: Flags): Flags['format'] {
  const named = sarif === true ? 'sarif' : format;
  if (format && format !== named) throw conflictingFlags('--sarif without a file', `--format ${format}`);
  if (json && named && named !== 'json') throw conflictingFlags('--json', `--format ${named}`);
  return named;
}

async function check(cli: Cli, flags: Flags): Promise<void> {
  const format = formatOf(cli, flags);
  requireVerifying(flags.verify, {
    '--tests': flags.tests,
    '--changes-tests': flags.changesTests,
    '--require-fail-to-pass': flags.requireFailToPass,
    '--held-out': flags.heldOut,
  });
  if (flags.task !== undefined && !flags.examine) throw flagNeeds('--task', '--examine');
  if (flags.agent !== undefined && !flags.examine) throw flagNeeds('--agent', '--examine');
  const overrides = { ...overridesOf(flags), bestOf: 1 };
  const honoured = flags.run === undefined ? undefined : await honourRun(cli.project, flags.run, flags.base);
  const changesTests = honoured ? [...(flags.changesTests ?? []), ...declaredTests(honoured)] : flags.changesTests;
  const run = await startCheck(cli.project, { ...flags, changesTests }, cli.warn);
  const judge = async (): Promise<void> => {
    await completeTask(run, { task: CHANGE, output: '', overrides, drifted: [] }, { signal: cli.signal });
    cli.signal.throwIfAborted();
  };
  await judge();
  const waived = honoured ? await waiveAllowed(run, CHANGE, honoured) : [];
  if (waived.length > 0) await judge();
  const used = [...(honoured?.allowances.filter(({ kind }) => kind === 'declaration') ?? []), ...waived];
  const report = writeViews(run);
  const task = taskById(run.state, CHANGE);
  if (task.voided) throw refusedFor(task.voided);

  const trial = lastTrialOf(run.state, task);
  const checks = trial ? checkReports(trial) : [];
  const sarif = flags.sarif || format === 'sarif' ? await sarifOf(run, task) : '';
  const passed = task.status === 'DONE';
  const outcome = passed ? 'passed' : task.approval?.kind === 'finding' ? 'needs a person' : 'failed';
  const failure = task.verdict?.failure;
  const document = {
    ok: passed,
    outcome,
    failure,
    checks,
    examination: examinationReport(task),
    honoured: honoured && { run: honoured.run, head: honoured.head, allowances: used },
    ...report,
  };
  if (typeof flags.sarif === 'string') replaceFile(resolve(cli.project.cwd, flags.sarif), `${sarif}\n`);
  if (format === 'sarif') cli.write(sarif);
  else if (format === 'json') cli.write(JSON.stringify(document));
  else {
    // What a run allowed is recorded as a waiver here, but is listed with whoever really allowed it.
    const told = task.verdict?.notes?.filter((note) => waived.length === 0 || !note.endsWith('waived by a person'));
    const notes = told?.map((note) => `note: ${note}`) ?? [];
    const advice =
      outcome === 'needs a person' ? [knownFailuresIn(failure).length > 0 ? KNOWN_FAILURES : NEEDS_PERSON] : [];
    const lines = [
      trial && renderTrial(cli, trial, task),
      failure && renderFailure(failure, run.blobs),
      ...used.map(({ task: id, text }) => `from run ${honoured?.run}, task ${id}: ${oneLine(text, 600)}`),
      ...notes,
      ...advice,
    ];
    cli.print(document, () =>
      [...lines, `${report.run.title}: ${outcome} (run ${report.run.id})`].filter(Boolean).join('\n'),
    );
  }
  cli.exitWith(exitOfAttempt(task));
}

export const define: Define = (command, cli) => {
  command
    .description('run the gates, the review and verification on a branch or a working tree, with no DAG')
    .requiredOption('--base <rev>', 'what the change will be merged into')
    .option('--tests <glob...>', 'tests that it must turn green')
    .option('--changes-tests <glob...>', 'existing tests that it may rewrite')
    .option('--run <run>', "a run's id or bundle: honour its changesTests, waivers and rulings for what it delivered")
    .option('--require-fail-to-pass', 'fail unless it turns some test from red to green')
    .option('--held-out <folder>', 'more tests, laid out as in the project')
    .option('--examine', 'have an agent look for counterexamples to the change, and rule on doubts')
    .option('--task <text>', 'with --examine: what the change is meant to do (default: its commit messages)')
    .option('--agent <name>', "with --examine: who examines, if the config's examiner and critic do not")
    .addOption(new Option('--format <name>', 'what to print (default: text)').choices(['text', 'json', 'sarif']))
    .option('--sarif [file]', 'also write SARIF to this file; without one, the same as --format sarif');
  addVerificationFlags(command)
    .addHelpText('after', examples('alembic check --base origin/main --sarif alembic.sarif'))
    .action((flags: Flags) => check(cli, flags));
};
