import { InvalidArgumentError } from 'commander';
import { plural, shortId } from '../../core/base/text.js';
import { type Comparison, commandsIn } from '../../core/reports/audit/rerun.js';
import { auditRecord } from '../../effects/actions/audit/audit.js';
import type { RerunPlan } from '../../effects/actions/audit/rerun.js';
import { type RunRecord, withRecord } from '../../effects/actions/records/record.js';
import { type Cli, type Define, examples } from '../context/cli.js';
import { confirm } from '../context/confirm.js';
import { EXIT } from '../context/exit-codes.js';
import { ANY_RUN, flagNeeds } from '../context/flags.js';
import { damageFrom, renderAudit, renderDisagreement } from '../render/audit.js';
import { indent } from '../render/table.js';

interface Flags {
  head?: string;
  rerun?: boolean;
  yes?: boolean;
  passEnv?: string[];
}

function headHash(typed: string): string {
  const hash = typed.trim().toLowerCase();
  if (/^[0-9a-f]{32,64}$/.test(hash) && hash.length !== 40) return hash;
  throw new InvalidArgumentError(
    'Give the 64 hex digits of `head.hash` in `status --json`, or of an Alembic-Journal trailer; not a commit id.',
  );
}

const AFTER_DISAGREEMENT =
  'hint: if the output shows that this machine lacks a tool or a dependency, install it and try again; if not, do not rely on this run';

const disagrees = ({ recorded, found }: Comparison): boolean => recorded !== found;

async function agreeTo(cli: Cli, { reruns }: RerunPlan, yes: boolean | undefined): Promise<void> {
  const commands = indent(commandsIn(reruns).join('\n'));
  cli.say(
    `\nThese commands run the recorded code, with your rights, on ${plural(reruns.length, 'tree')}:\n${commands}\n`,
  );
  if (!yes) await confirm(cli, 'Run them?', 'the commands', 'read them, then add --yes');
}

async function runAgain(
  cli: Cli,
  record: RunRecord,
  flags: Flags,
): Promise<{ checks: number; disagreements: Comparison[] }> {
  const { planRerun, rerun } = await import('../../effects/actions/audit/rerun.js');
  const plan = await planRerun(record);
  if (plan.collected > 0) cli.warn(`git no longer has ${plural(plan.collected, 'tree')} of work that never landed`);
  if (plan.reruns.length > 0) await agreeTo(cli, plan, flags.yes);
  const comparisons = await rerun(cli.project, record, plan, {
    passEnv: flags.passEnv ?? [],
    signal: cli.signal,
    onTrial({ trial }, compared) {
      const wrong = compared.filter(disagrees);
      const verdict = wrong.length > 0 ? cli.paint.red('DISAGREES') : 'agrees';
      const names = compared.map(({ check, found }) => (found === 'passed' ? check : `${check} (${found})`));
      const title = `[${trial.task ?? trial.name}] tree ${shortId(trial.subject.tree)} ${verdict}: ${names.join(', ')}`;
      cli.say([title, ...wrong.map(renderDisagreement)].join('\n'));
    },
  });
  const disagreements = comparisons.filter(disagrees);
  cli.say(`\n${plural(comparisons.length, 'check')} run again, with ${plural(disagreements.length, 'disagreement')}.`);
  if (disagreements.length > 0) cli.say(AFTER_DISAGREEMENT);
  return { checks: comparisons.length, disagreements };
}

async function audit(cli: Cli, record: RunRecord, flags: Flags): Promise<void> {
  const report = await auditRecord(record, flags.head);
  cli.say(renderAudit(cli, report));
  const [fault] = report.faults;
  // Never run the code of a damaged record.
  const rerun = flags.rerun && !fault ? await runAgain(cli, record, flags) : undefined;
  const agrees = !rerun?.disagreements.length;
  if (cli.json) cli.write(JSON.stringify({ ...report, ok: report.ok && agrees, rerun }));
  if (fault) cli.say(`hint: ${damageFrom(fault).refusal.hint}`);
  cli.exitWith(fault ? EXIT.damaged : agrees ? EXIT.ok : EXIT.failed);
}

export const define: Define = (command, cli) => {
  command
    .description("check a run's chain, blobs, rules and commits; it runs and writes nothing without --rerun")
    .argument(...ANY_RUN)
    .option('--head <hash>', 'a hash of the journal that was kept elsewhere, such as in a commit or in CI', headHash)
    .option('--rerun', 'then run the recorded checks again on the recorded trees')
    .option('-y, --yes', 'with --rerun: run the commands without asking')
    .option('--pass-env <names>', 'with --rerun: secret-looking variables that the checks may see', (typed) =>
      typed.split(','),
    )
    .addHelpText('after', examples('alembic audit latest', 'alembic audit run.tgz --rerun --yes'))
    .action((given: string | undefined, flags: Flags) => {
      if (flags.yes && !flags.rerun) throw flagNeeds('--yes', '--rerun');
      if (flags.passEnv && !flags.rerun) throw flagNeeds('--pass-env', '--rerun');
      return withRecord(cli.project, given, (record) => audit(cli, record, flags));
    });
};
