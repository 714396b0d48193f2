import { plural } from '../../core/base/text.js';
import { type Depth, diagnose } from '../../effects/actions/setup/doctor/diagnose.js';
import type { Diagnosis } from '../../effects/actions/setup/doctor/diagnosis.js';
import { withSurvey } from '../../effects/actions/setup/survey.js';
import { type Cli, type Define, examples } from '../context/cli.js';
import { EXIT } from '../context/exit-codes.js';
import { table } from '../render/table.js';

function render({ paint }: Cli, checks: readonly Diagnosis[]): string {
  const marks = {
    ok: paint.green('ok'),
    absent: paint.dim('absent'),
    warning: paint.yellow('warning'),
    problem: paint.red('PROBLEM'),
  };
  const rows = checks.flatMap(({ name, status, detail, fix }) => {
    const [first = '', ...more] = [...detail.split('\n'), ...(fix ? [`fix: ${fix}`] : [])];
    return [[marks[status], name, first], ...more.map((line) => ['', '', line])];
  });
  return table(rows);
}

export const define: Define = (command, cli) => {
  command
    .description('check git, the config, the gates, the agents and the optional tools, and say how to fix each')
    .option('--run-gates', 'also run the gates, on a fresh copy of HEAD')
    .option('--call-agents', 'also ask each agent one small question, which tests its credentials and is billed')
    .addHelpText('after', examples('alembic doctor', 'alembic doctor --run-gates --call-agents'))
    .action(async (depth: Depth) => {
      const checks = await withSurvey(cli.project, cli.signal, (survey) => diagnose(survey, depth));
      const problems = checks.filter(({ status }) => status === 'problem').length;
      const summary = problems > 0 ? plural(problems, 'problem') : 'no problems';
      cli.print({ ok: problems === 0, checks }, () => `${render(cli, checks)}\n\n${summary}`);
      cli.exitWith(problems > 0 ? EXIT.failed : EXIT.ok);
    });
};
