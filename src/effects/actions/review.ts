import type { Settings } from '../../core/schema/values/settings.js';
import { namedTask } from '../../core/state/selectors/tasks.js';
import type { Project } from '../store/project/project.js';
import { ensureStateDir } from '../store/runs/store.js';
import { snapshotProject } from '../store/workspaces/work.js';
import { forkPoint } from '../system/git/fork-point.js';
import { openTrees } from '../system/git/read-trees.js';
import { openRepo, type Repo, resolveRev } from '../system/git/repo.js';
import type { Trees } from '../system/git/trees.js';
import { unlessRefused } from '../system/refused.js';
import { peekSession } from './execute/session.js';

export interface ReviewRequest {
  readonly task?: string | undefined;
  readonly dag?: string;
  readonly base?: string;
}

export interface ReviewSubject {
  readonly trees: Trees;
  readonly base: string;
  readonly tree: string;
  /** The review settings of the task's run. */
  readonly settings: Settings['review'] | undefined;
}

/** What `review` compares. A finished task's work is what it landed; any other work is in the checkout. */
export async function reviewSubject(project: Project, request: ReviewRequest): Promise<ReviewSubject> {
  const repo = await openRepo(project.root);
  const session = request.task === undefined ? undefined : await peekSession(project, request.dag);
  const landed = session && unlessRefused(namedTask(session.state, request.task ?? '')).landed;
  const accepted = landed?.base.tree ?? session?.run?.state.head.tree;
  const base =
    request.base === undefined ? (accepted ?? (await headTree(repo))) : (await forkPoint(repo, request.base)).tree;
  ensureStateDir(project.root);
  const tree = landed?.rev.tree ?? (await snapshotProject({ repo, root: project.root }));
  return { trees: openTrees(repo), base, tree, settings: session?.state.scope.settings.review };
}

/** The empty tree, if there is no commit yet. */
async function headTree(repo: Repo): Promise<string> {
  return (await resolveRev(repo, 'HEAD'))?.tree ?? repo.git(['mktree']);
}
