import { type ReviewReport, reportOf, unparsedNote } from '../../core/analysis/source/review/report.js';
import { verdictFindings } from '../../core/analysis/source/review/verdict.js';
import { oneLine, plural } from '../../core/base/text.js';
import { type Cli, type Define, examples } from '../context/cli.js';
import { EXIT } from '../context/exit-codes.js';
import { flagNeeds } from '../context/flags.js';

interface Flags {
  readonly base?: string;
  readonly dag?: string;
  readonly strict?: boolean;
  readonly fromAgent?: string;
}

function render({ paint }: Cli, report: ReviewReport): string {
  const { reports, semantic, totals, filesScanned, filesUnparsed, failed } = report;
  const violations = reports
    .flatMap((file) => file.violations)
    .flatMap(({ file, line, severity, kind, message, snippet }) => [
      `${oneLine(file)}:${line}: ${(severity === 'error' ? paint.red : paint.yellow)(severity)}: ${message} [${kind}]`,
      paint.dim(`    ${snippet}`),
    ]);
  const unmet = (semantic ? verdictFindings(semantic) : []).map(
    ({ message }) => `${paint.red('error')}: ${oneLine(message, 500)}`,
  );
  const counts = `${plural(totals.errors + unmet.length, 'error')} and ${plural(totals.warnings, 'warning')}`;
  const verdict = failed ? paint.red('Review failed') : paint.green('Review passed');
  const scope = `${plural(filesScanned.length, 'changed file')}${unparsedNote(filesUnparsed)}`;
  return [...violations, ...unmet, `${verdict}: ${counts} in ${scope}`].join('\n');
}

export const define: Define = (command, cli) => {
  command
    .description('look for stubs, TODOs and production mocks on the changed lines')
    .argument('[task]', "review this task's work as its gate would (default: what is not yet committed)")
    .option('--base <rev>', 'review everything since the branch left this revision')
    .option('--dag <file>', "the task's DAG (default: alembic.dag.yaml, then DARE/dare-dag.yaml)")
    .option('--strict', 'treat warnings as errors')
    .option('--from-agent <file>', "a reviewer's verdict, which must say `passed` and name no unmet criteria")
    .addHelpText('after', examples('alembic review parse', 'alembic review --base main --strict'))
    .action(async (task: string | undefined, flags: Flags) => {
      if (flags.dag !== undefined && task === undefined) throw flagNeeds('--dag', "a task's id");
      const { reviewSubject } = await import('../../effects/actions/review.js');
      const { loadVerdict, reviewChange } = await import('../../effects/executors/checks/syntax/review-change.js');
      const { openSources } = await import('../../effects/executors/checks/syntax/sources.js');
      const { project } = cli;
      const { trees, base, tree, settings } = await reviewSubject(project, { ...flags, task });
      const [folder, verdictFile] =
        flags.fromAgent === undefined ? [project.root, settings?.fromAgent] : [project.cwd, flags.fromAgent];
      const verdict = verdictFile === undefined ? undefined : loadVerdict(folder, verdictFile);
      const review = await reviewChange(openSources(trees), base, tree, verdict);
      const report = reportOf(review, flags.strict ?? settings?.strict ?? false, task);
      cli.print({ ok: !report.failed, ...report }, () => render(cli, report));
      if (report.failed) cli.exitWith(EXIT.failed);
    });
};
