import { plural } from '../../core/base/text.js';
import type { Removal } from '../../effects/actions/clean/bin.js';
import { KEPT_ANSWER_DAYS } from '../../effects/actions/clean/caches.js';
import { type CleanRequest, cleanProject } from '../../effects/actions/clean/clean.js';
import { type Cli, type Define, examples } from '../context/cli.js';
import { table } from '../render/table.js';

const showSize = (bytes: number): string =>
  bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
const sizeOf = (removals: readonly Removal[]): number => removals.reduce((sum, { bytes }) => sum + bytes, 0);

function render(removals: readonly Removal[], isDryRun: boolean): string {
  if (removals.length === 0) return 'There is nothing to clean.';
  const answers = removals.filter(({ kind }) => kind === 'cached answer');
  const rows = removals
    .filter(({ kind }) => kind !== 'cached answer')
    .map(({ kind, bytes, path }) => [kind, showSize(bytes), path]);
  if (answers.length > 0) rows.push([plural(answers.length, 'cached answer'), showSize(sizeOf(answers)), '']);
  return `${table(rows)}\n${isDryRun ? 'would free' : 'freed'} ${showSize(sizeOf(removals))}`;
}

async function clean(cli: Cli, flags: CleanRequest): Promise<void> {
  const removals = await cleanProject(cli.project, flags);
  const isDryRun = flags.dryRun ?? false;
  cli.print({ dryRun: isDryRun, removed: removals, bytes: sizeOf(removals) }, () => render(removals, isDryRun));
}

export const define: Define = (command, cli) => {
  command
    .description('free idle worktrees and old caches, and end what crashed runs left running; evidence stays')
    .option('--cache', `remove all cached agent answers, not only those older than ${KEPT_ANSWER_DAYS} days`)
    .option('--all-projects', 'also remove the caches of other projects whose folders are gone')
    .option('--run <run...>', 'also delete the journal, logs and attempts of a run that is over; its branch stays')
    .option('--dry-run', 'list what would go, and remove nothing')
    .addHelpText('after', examples('alembic clean', 'alembic clean --run 20261225-1753 --dry-run'))
    .action((flags: CleanRequest) => clean(cli, flags));
};
