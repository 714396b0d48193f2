import type { BlobId, Rev } from '../../core/primitives.js';
import { newUntracked } from '../git/left-out.js';
import { openTrees } from '../git/read-trees.js';
import { gateProcesses } from '../process/gate-processes.js';
import type { Job } from '../site.js';
import { openSources } from '../syntax/sources.js';
import { type Workspace, withWorkspace } from '../workspaces/pool.js';
import type { CheckContext } from './context.js';
import { rememberedTrees } from './remembered-trees.js';

export interface Subject {
  readonly rev: Rev;
  /** The user's checkout is the workspace, as in `execute`. */
  readonly inPlace: boolean;
  /** Scratch worktrees copy the user's dependencies instead of installing their own. */
  readonly copyDependencies?: boolean;
  readonly suites: Map<string, BlobId>;
}

/** Gives the subject a folder for as long as `use` runs. */
export function withCheckContext<T>(
  job: Job,
  subject: Subject,
  use: (context: CheckContext) => Promise<T>,
): Promise<T> {
  const { site, terms } = job;
  function inWorkspace<R>(tree: string, inside: (workspace: Workspace) => Promise<R>): Promise<R> {
    const lease = {
      pool: 'checks',
      tree,
      head: subject.rev.commit,
      copyDependencies: subject.copyDependencies ?? subject.inPlace,
    } as const;
    return withWorkspace(job, lease, inside);
  }
  const trees = rememberedTrees(openTrees(site.repo));
  const contextIn = ({ dir, changedFiles }: Pick<Workspace, 'dir' | 'changedFiles'>): CheckContext => ({
    toolchain: terms.toolchain,
    timeoutSeconds: terms.timeoutSeconds,
    tree: subject.rev.tree,
    dir,
    inPlace: subject.inPlace,
    changedFiles,
    newUntracked: async () => (subject.inPlace ? newUntracked(site, subject.rev) : []),
    trees,
    sources: openSources(trees),
    withTree: (tree, inFolder) => inWorkspace(tree, (workspace) => inFolder(workspace.dir)),
    processes: gateProcesses(job, subject.inPlace),
    blobs: site.blobs,
    suites: subject.suites,
    tempDir: job.tempDir,
  });
  if (subject.inPlace) return use(contextIn({ dir: site.root, changedFiles: async () => [] }));
  return inWorkspace(subject.rev.tree, (workspace) => use(contextIn(workspace)));
}
