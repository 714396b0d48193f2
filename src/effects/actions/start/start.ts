import { basename } from 'node:path';
import { commitStyleOf } from '../../../core/analysis/commit-subjects.js';
import type { Rev } from '../../../core/base/primitives.js';
import { invariant } from '../../../core/base/refusal.js';
import { runRef } from '../../../core/lifecycle/landing/commit.js';
import type { CommandData } from '../../../core/schema/commands/table.js';
import { routeOf } from '../../../core/schema/values/route.js';
import type { State } from '../../../core/state/model/state.js';
import { prepareBatch } from '../../store/journal/ledger.js';
import type { StagedBlobs } from '../../store/journal/staged-blobs.js';
import type { Project } from '../../store/project/project.js';
import type { Run } from '../../store/runs/run.js';
import { newRunId, saveRun } from '../../store/runs/store.js';
import { currentBranch } from '../../system/git/ancestry.js';
import { ENGINE_IDENTITY, userIdentity } from '../../system/git/commits.js';
import { recentSubjects } from '../../system/git/habits.js';
import { objectId, type Repo, resolveRev } from '../../system/git/repo.js';
import { CANVAS_FILE } from '../../system/git/snapshot.js';
import { Refused, unlessRefused } from '../../system/refused.js';
import { includeAt, withInclude } from './worktree-include.js';

/** A run as the user's files and flags describe it. */
export interface Draft
  extends Pick<CommandData<'start'>, 'kind' | 'scope' | 'options' | 'tasks' | 'imported' | 'budget'> {
  readonly blobs: StagedBlobs;
}

const NO_REV: Rev = { commit: '0'.repeat(40), tree: '0'.repeat(40) };

/** The state that the run would begin in. Throws if the start would be refused. Nothing is written. */
export function previewRun(project: Project, { blobs: _, ...draft }: Draft): State {
  const data = { ...draft, id: 'preview', base: NO_REV, prefix: '', author: ENGINE_IDENTITY };
  return invariant(unlessRefused(prepareBatch(undefined, { type: 'start', data }, project.author)).state, 'it started');
}

/** What a run needs to know to make a branch that fits the project. */
async function branchFacts(repo: Repo, base: Rev): Promise<Pick<State, 'upstream' | 'commitStyle'>> {
  const [upstream, subjects] = await Promise.all([currentBranch(repo), recentSubjects(repo, base.commit)]);
  return { upstream, commitStyle: commitStyleOf(subjects) };
}

export async function startRun(project: Project, repo: Repo, base: Rev, { blobs, ...draft }: Draft): Promise<Run> {
  const id = newRunId(project.author.now());
  const scope = withInclude(draft.scope, await includeAt(repo, base.tree));
  const data = {
    ...draft,
    scope,
    id,
    base,
    ...(routeOf(draft).landsOn === 'branch' && (await branchFacts(repo, base))),
    prefix: repo.prefix,
    author: (await userIdentity(repo)) ?? ENGINE_IDENTITY,
  };
  const batch = unlessRefused(prepareBatch(undefined, { type: 'start', data }, project.author));
  await repo.git(['update-ref', runRef(data), base.commit, '']).catch(async (error: unknown) => {
    if (!(await objectId(repo, 'refs/heads/alembic'))) throw error;
    const hint = 'rename it: git branch -m alembic alembic-work';
    throw new Refused('bad-input', 'the branch "alembic" keeps git from making the branch alembic/<run-id>', hint);
  });
  return saveRun(project, id, batch.text, blobs.saveTo).catch(async (error: unknown) => {
    // Delete the branch of a run that failed to start. If this fails too, the first error is the one to report.
    await repo.git(['update-ref', '-d', runRef(data)], { accept: [1, 128] });
    throw error;
  });
}

/** An unattended run begins at HEAD, and leaves what is not committed where it is. */
export async function committedBase(repo: Repo): Promise<{ base: Rev; uncommitted: string[] }> {
  const [base, status] = await Promise.all([
    resolveRev(repo, 'HEAD'),
    repo.git(['--no-optional-locks', 'status', '--porcelain', '--no-renames']),
  ]);
  if (!base)
    throw new Refused(
      'bad-input',
      'the repository has no commit yet',
      'a run starts from HEAD: `git add -A && git commit` first',
    );
  return {
    base,
    uncommitted: status
      .split('\n')
      .filter(Boolean)
      .map((line) => line.slice(3))
      .filter((path) => basename(path) !== CANVAS_FILE),
  };
}
