import { join } from 'node:path';
import type { Rev } from '../../../core/base/primitives.js';
import type { Drift } from '../../../core/lifecycle/tasks/drift.js';
import { DEFAULT_OPTIONS } from '../../../core/schema/values/scope.js';
import type { State } from '../../../core/state/model/state.js';
import { dagPathOf, type Project } from '../../store/project/project.js';
import { backedUp, reconcileBackups } from '../../store/runs/backup.js';
import { type Run, reopenRunAt } from '../../store/runs/run.js';
import { ensureStateDir, listRunIds, readStart, runDirOf } from '../../store/runs/store.js';
import { screenTree } from '../../store/secrets/screen.js';
import { CHECKOUT_SNAPSHOT } from '../../store/secrets/store.js';
import { snapshotProject } from '../../store/workspaces/work.js';
import { commitTree } from '../../system/git/commits.js';
import { openRepo, type Repo, resolveRev } from '../../system/git/repo.js';
import { withLock } from '../../system/lock.js';
import { unlessRefused } from '../../system/refused.js';
import { projectPath } from '../../system/user-file.js';
import { adoptNewTasks } from '../start/drift.js';
import { type Draft, previewRun, startRun } from '../start/start.js';

/** The run of a DAG file, as one call of `execute` finds it. */
export interface Session {
  readonly run: Run;
  readonly drift?: Drift;
  /** Warnings about the files, if this call started the run. */
  readonly warnings: readonly string[];
}

/** The DAG's latest run, which may have been cancelled. */
function lastRunOf(project: Project, dagPath: string): Run | undefined {
  const name = projectPath(project.root, dagPath);
  // `alembic mcp` is long-lived, so `git clean` may have deleted the runs since it started.
  reconcileBackups(project.root);
  const id = listRunIds(project.root).findLast((candidate) => {
    const { kind, scope } = readStart(project.root, candidate);
    return kind === 'execute' && scope.files.dag?.path === name;
  });
  return id === undefined ? undefined : backedUp(reopenRunAt(project, runDirOf(project.root, id)));
}

const isLive = (run: Run | undefined): run is Run => run !== undefined && run.state.outcome === undefined;

/** DARE's state is imported once: into the DAG's first run. */
async function draftRun(
  project: Project,
  dagPath: string,
  isFirst: boolean,
  completes?: string,
): Promise<Draft & { warnings: string[] }> {
  const { freezeDag, readDareState } = await import('../start/freeze.js');
  const frozen = await freezeDag(project, dagPath);
  const marked =
    completes === undefined
      ? frozen.imported
      : await (await import('./finished.js')).finishedAtHead(project, dagPath, frozen, completes);
  return {
    ...frozen,
    kind: 'execute',
    options: DEFAULT_OPTIONS,
    imported: [...marked, ...(isFirst ? readDareState(project.root, frozen) : [])],
  };
}

/** The run if there is one, and else the state that it would begin in. Starts nothing. */
export async function peekSession(project: Project, dag: string | undefined): Promise<{ run?: Run; state: State }> {
  const dagPath = dagPathOf(project, dag);
  const run = lastRunOf(project, dagPath);
  if (isLive(run)) return { run, state: run.state };
  const { warnings: _, ...draft } = await draftRun(project, dagPath, !run);
  return { state: previewRun(project, draft) };
}

async function baseOf(project: Project, repo: Repo, atHead: boolean): Promise<Rev> {
  const head = await resolveRev(repo, 'HEAD');
  const committed = head?.tree ?? (await repo.git(['mktree']));
  const checkout = atHead ? committed : await snapshotProject({ repo, root: project.root });
  const { tree } = await screenTree(repo, project.author.secrets, committed, checkout);
  return tree === head?.tree ? head : commitTree(repo, { tree, parent: head?.commit, message: CHECKOUT_SNAPSHOT });
}

export interface Opening {
  /** The task whose work is already in the checkout. A run that starts now then has HEAD as its base. */
  readonly completes?: string;
  /** Validates the call before the run is started, so that a refused first call leaves no run behind. */
  readonly precheck?: (state: State) => unknown;
}

export async function openSession(project: Project, dag: string | undefined, opening: Opening = {}): Promise<Session> {
  const dagPath = dagPathOf(project, dag);
  const known = lastRunOf(project, dagPath);
  if (isLive(known)) return { run: known, drift: await adoptNewTasks(known), warnings: [] };

  const { warnings, ...draft } = await draftRun(project, dagPath, !known, opening.completes);
  if (opening.precheck) unlessRefused(opening.precheck(previewRun(project, draft)));
  const repo = await openRepo(project.root);
  return withLock(join(ensureStateDir(project.root), 'start.lock'), async () => {
    const rival = lastRunOf(project, dagPath);
    if (isLive(rival)) return { run: rival, warnings };
    return {
      run: await startRun(project, repo, await baseOf(project, repo, opening.completes !== undefined), draft),
      warnings,
    };
  });
}
