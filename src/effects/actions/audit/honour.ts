import { posix } from 'node:path';
import { trieValues } from '../../../core/base/trie.js';
import type { Allowance } from '../../../core/reports/audit/honour.js';
import { allowanceFor, allowancesIn, isGuardedRun } from '../../../core/reports/audit/honour.js';
import { findTask, taskById } from '../../../core/state/selectors/tasks.js';
import { damaged } from '../../store/journal/line.js';
import type { Project } from '../../store/project/project.js';
import type { Run } from '../../store/runs/run.js';
import { submitCommand } from '../../store/runs/run.js';
import { snapshotProject } from '../../store/workspaces/work.js';
import { forkPoint } from '../../system/git/fork-point.js';
import type { Repo } from '../../system/git/repo.js';
import { openRepo, splitNul } from '../../system/git/repo.js';
import type { RunRecord } from '../records/record.js';
import { requireRepo, stateOf, withRecord } from '../records/record.js';
import { auditRecord } from './audit.js';

/** What a sound run allows the change in the checkout. */
export interface Honoured {
  readonly run: string;
  readonly head: string;
  readonly allowances: readonly Allowance[];
  readonly isGuarded: boolean;
}

/** The mode and the id of each file. The two trees that are compared may be in different repositories. */
async function filesIn(repo: Repo, tree: string): Promise<Map<string, string>> {
  const rows = splitNul(await repo.git(['ls-tree', '-r', '-z', '--full-tree', tree]));
  const files = rows.map((row) => [row.slice(row.indexOf('\t') + 1), row.slice(0, row.indexOf('\t'))] as const);
  return new Map(files.map(([path, id]) => [posix.relative(`/${repo.prefix}`, `/${path}`), id]));
}

function differing(one: ReadonlyMap<string, string>, other: ReadonlyMap<string, string>): string[] {
  return [...new Set([...one.keys(), ...other.keys()])].filter((file) => one.get(file) !== other.get(file));
}

async function readAllowances(record: RunRecord, repo: Repo, base: string, tree: string): Promise<Honoured> {
  const [fault] = (await auditRecord(record)).faults;
  if (fault) throw damaged(record.name, fault.line, `the run is not sound: ${fault.message}`);
  const theirs = await requireRepo(record);
  const whole = stateOf(record);
  // The checkout may be the run's branch as it was at an earlier landing.
  const end = trieValues(whole.landings).findLast(({ rev }) => rev.tree === tree)?.seq;
  const entries = record.entries.slice(0, end);
  const state = stateOf({ ...record, entries });
  const origins = [
    state.base,
    ...state.sync.merges.filter(({ task }) => findTask(state, task)).map(({ upstream }) => upstream),
  ];

  const [before, after, delivered, began] = await Promise.all([
    filesIn(repo, base),
    filesIn(repo, tree),
    filesIn(theirs, state.head.tree),
    Promise.all(origins.map((origin) => filesIn(theirs, origin.tree))),
  ]);
  const isAsDelivered = (file: string): boolean =>
    after.get(file) === delivered.get(file) && began.some((files) => files.get(file) === before.get(file));
  const changed = differing(before, after);
  const isWhole = [...changed, ...differing(began.at(-1) ?? before, delivered)].every(isAsDelivered);
  const coverage = { files: changed.filter(isAsDelivered), isWhole, isAsDelivered };
  const allowances = allowancesIn(entries, coverage);
  return { run: state.id, head: whole.last.hash, allowances, isGuarded: isGuardedRun(state) };
}

/** Audits the run, and refuses one that is not sound. */
export async function honourRun(project: Project, given: string, against: string): Promise<Honoured> {
  const repo = await openRepo(project.root);
  const base = await forkPoint(repo, against);
  return withRecord(project, given, async (record) =>
    readAllowances(record, repo, base.tree, await snapshotProject({ repo, root: project.root })),
  );
}

/** As globs that match those files alone. */
export function declaredTests({ allowances }: Honoured): string[] {
  const files = allowances.flatMap(({ kind, file }) => (kind === 'declaration' && file) || []);
  return [...new Set(files)].map((file) => file.replace(/[\\*?[\]{}()!+@|^$]/g, '\\$&'));
}

/** Waives what the check is parked on, in the run's name, if the run allowed all of it. Returns those allowances. */
export async function waiveAllowed(check: Run, task: string, honoured: Honoured): Promise<Allowance[]> {
  const findings = taskById(check.state, task).approval?.waives?.findings ?? [];
  const allowed = findings.flatMap((finding) => allowanceFor(finding, honoured.allowances, honoured.isGuarded) ?? []);
  if (findings.length === 0 || allowed.length < findings.length) return [];
  const reason = `allowed in run ${honoured.run}, whose journal ends in ${honoured.head}`;
  await submitCommand(check, { type: 'approve', data: { subject: task, reason } });
  return [...new Set(allowed)];
}
