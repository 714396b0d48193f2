import { oneLine, plural } from '../../core/base/text.js';
import type { Difference, RunDiff, Side } from '../../core/reports/diff/diff.js';
import { compareRecords } from '../../effects/actions/records/compare.js';
import { withRecord } from '../../effects/actions/records/record.js';
import { type Cli, type Define, examples } from '../context/cli.js';
import { EXIT } from '../context/exit-codes.js';

const SHOWN_DIFFERENCES = 50;

function renderDifference({ paint }: Cli, { aspect, where, a, b }: Difference): string {
  const show = (side: Side): string => (side ? `${side.text} ${paint.dim(`(line ${side.seq})`)}` : '(not in this run)');
  return [
    paint.bold(`${aspect}: ${oneLine(where)}`),
    `  ${paint.red('-')} ${show(a)}`,
    `  ${paint.green('+')} ${show(b)}`,
  ].join('\n');
}

function renderDiff(cli: Cli, { a, b, firstDivergence, differences }: RunDiff): string {
  if (!firstDivergence) return `runs ${a} and ${b} are the same`;
  const hidden = differences.length - SHOWN_DIFFERENCES;
  return [
    `--- ${a}\n+++ ${b}`,
    ...differences.slice(0, SHOWN_DIFFERENCES).map((difference) => renderDifference(cli, difference)),
    ...(hidden > 0 ? [`and ${hidden} more, which --json lists`] : []),
    `\n${plural(differences.length, 'difference')}; first divergence: ${oneLine(firstDivergence.where)}`,
  ].join('\n');
}

export const define: Define = (command, cli) => {
  command
    .description('compare two runs by task, attempt and check; exits 0 if they are the same, and 1 if not')
    .argument('<a>', 'a run id, a unique prefix of one, `latest`, a journal file or a bundle')
    .argument('<b>', 'another')
    .addHelpText('after', examples('alembic diff 20261225-1753 latest', 'alembic diff latest theirs.tgz --json'))
    .action(async (a: string, b: string) => {
      const { project } = cli;
      const diff = await withRecord(project, a, (left) =>
        withRecord(project, b, (right) => compareRecords(left, right)),
      );
      cli.print(diff, () => renderDiff(cli, diff));
      cli.exitWith(diff.same ? EXIT.ok : EXIT.failed);
    });
};
