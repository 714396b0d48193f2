import type { BlobId, Rev } from '../../../../core/base/primitives.js';
import { emptyProgramTemp } from '../../../store/site/program-temp.js';
import type { EffectContext } from '../../../store/site/site.js';
import { gitViewOf } from '../../../store/workspaces/git-view.js';
import { type Workspace, withWorkspace } from '../../../store/workspaces/pool.js';
import { openTrees } from '../../../system/git/read-trees.js';
import { openSources } from '../syntax/sources.js';
import type { CheckContext } from './context.js';
import { gateProcesses } from './gate-processes.js';
import { withLeftOut } from './left-out.js';
import { rememberedTrees } from './remembered-trees.js';

export interface Subject {
  readonly rev: Rev;
  /** It was taken from the user's checkout, as in `execute`. */
  readonly inPlace: boolean;
  /** Set-up starts from the packages that the user has installed. */
  readonly copyDependencies?: boolean;
  /** Set-up may fail on the trees that it is compared with. */
  readonly isMend?: boolean;
  readonly hasFailed?: boolean;
  readonly suites: Map<string, BlobId>;
}

/** Gives the subject a worktree for as long as `use` runs. */
export function withCheckContext<T>(
  given: EffectContext,
  { rev, inPlace, copyDependencies = inPlace, isMend, hasFailed, suites }: Subject,
  use: (context: CheckContext) => Promise<T>,
): Promise<T> {
  const effectContext = { ...given, programTemp: emptyProgramTemp(given.tempDir) };
  const { site, terms } = effectContext;
  function inWorkspace<R>(tree: string, inside: (workspace: Workspace) => Promise<R>): Promise<R> {
    const tolerateSetupFailure = isMend && tree !== rev.tree;
    return withWorkspace(
      effectContext,
      { pool: 'checks', tree, head: rev.commit, copyDependencies, tolerateSetupFailure },
      inside,
    );
  }
  const trees = rememberedTrees(openTrees(site.repo));
  return inWorkspace(rev.tree, (workspace) =>
    use({
      toolchain: terms.toolchain,
      timeoutSeconds: terms.timeoutSeconds,
      tree: rev.tree,
      dir: workspace.dir,
      checkout: inPlace ? site.root : undefined,
      changedFiles: workspace.changedFiles,
      isSetupGuessed: workspace.isSetupGuessed,
      hasFailed,
      outputs: new Set(),
      reset() {
        emptyProgramTemp(given.tempDir);
        return workspace.reset();
      },
      git: gitViewOf(site.repo, workspace.top, rev.commit),
      withLeftOut: (result) => withLeftOut(result, site, workspace, inPlace ? rev : undefined),
      trees,
      sources: { ...openSources(trees), signal: given.signal },
      withTree: (tree, inFolder) => inWorkspace(tree, (scratch) => inFolder(scratch.dir, scratch)),
      processes: gateProcesses(effectContext),
      blobs: site.blobs,
      suites,
      programTemp: effectContext.programTemp,
      tempDir: effectContext.tempDir,
    }),
  );
}
