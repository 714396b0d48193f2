import { plural } from '../../core/base/text.js';
import { openBin, type Removal } from '../../effects/actions/clean/bin.js';
import {
  cleanAbandonedCaches,
  cleanAnswers,
  cleanWorkspaces,
  KEPT_ANSWER_DAYS,
} from '../../effects/actions/clean/caches.js';
import { deleteRun, requireDeletable } from '../../effects/actions/clean/run.js';
import { placeOf } from '../../effects/store/runs/run.js';
import { resolveRunId } from '../../effects/store/runs/store.js';
import { type Cli, type Define, examples } from '../context/cli.js';
import { table } from '../render/table.js';

interface Flags {
  cache?: boolean;
  allProjects?: boolean;
  run?: string[];
  dryRun?: boolean;
}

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

async function clean(cli: Cli, flags: Flags): Promise<void> {
  const site = await placeOf(cli.project);
  const runIds = new Set(flags.run?.map((id) => resolveRunId(site.root, id)));
  for (const id of runIds) requireDeletable(site, id);

  const bin = openBin(flags.dryRun ?? false);
  cleanAnswers(site.root, bin, flags.cache ?? false);
  await cleanWorkspaces(site, bin);
  await cleanAbandonedCaches(site, bin, flags.allProjects ?? false);
  for (const id of runIds) await deleteRun(site, id, bin);

  const { removals, isDryRun } = bin;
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
    .action((flags: Flags) => clean(cli, flags));
};
