import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { digestOf } from '../../../core/base/digest.js';
import type { FrozenFile } from '../../../core/base/primitives.js';
import { type Drift, findDrift } from '../../../core/lifecycle/tasks/drift.js';
import type { Scope } from '../../../core/schema/values/scope.js';
import type { TaskDefinition } from '../../../core/schema/values/task-definition.js';
import { allTasks } from '../../../core/state/selectors/tasks.js';
import { blobIdOf } from '../../store/journal/blobs.js';
import { type StagedBlobs, stageBlobs } from '../../store/journal/staged-blobs.js';
import { configPathOf } from '../../store/project/project.js';
import { type Run, submitCommand } from '../../store/runs/run.js';
import { MISSING_SPEC } from './task-files.js';
import { INCLUDE_FILE, includeInCheckout, withInclude } from './worktree-include.js';

const NO_DRIFT: Drift = { added: [], removed: [], edits: [], files: [] };

/** Compares hashes, which is far cheaper than parsing and nearly always enough. */
function isUntouched({ state, project: { root } }: Run): boolean {
  const isSame = ({ path, blob }: FrozenFile): boolean => {
    const file = resolve(root, path);
    return blob === blobIdOf(existsSync(file) ? readFileSync(file) : MISSING_SPEC);
  };
  const { config, dag } = state.scope.files;
  const files = [config, dag, ...allTasks(state).map((task) => task.definition.spec)];
  return configPathOf(root) === config?.path && files.every((file) => !file || isSame(file));
}

/** The run's scope as the files on disk would make it now. A plan and its goal stay frozen for good. */
async function readAgain({
  state,
  project,
}: Run): Promise<{ scope: Scope; tasks?: TaskDefinition[]; blobs: StagedBlobs }> {
  const { dag } = state.scope.files;
  const { worktreeInclude } = state.scope.toolchain;
  if (dag) {
    const known = new Map(allTasks(state).map((task) => [task.definition.id, task.unverified === 'imported']));
    const options = { known, tag: state.scope.dag.source?.tag };
    const frozen = await (await import('./freeze.js')).freezeDag(project, resolve(project.root, dag.path), options);
    return { ...frozen, scope: withInclude(frozen.scope, worktreeInclude) };
  }
  const blobs = stageBlobs(project.author.secrets);
  // A run of one prompt keeps the config that was inferred for it, until there is a file.
  if (state.kind === 'dag' && !state.scope.files.config && !configPathOf(project.root))
    return { scope: state.scope, blobs };
  const { file: config, ...configured } = await (await import('./config.js')).loadConfig(project, blobs, true);
  const scope = { ...state.scope, ...configured, files: { ...state.scope.files, config } };
  return { scope: withInclude(scope, worktreeInclude), blobs };
}

export async function readDrift(run: Run): Promise<Drift> {
  if (isUntouched(run)) return NO_DRIFT;
  const { scope, tasks } = await readAgain(run);
  return findDrift(run.state, scope, tasks);
}

/** New tasks join the run. Any other edit is returned, to be reported. */
export async function adoptNewTasks(run: Run): Promise<Drift> {
  if (isUntouched(run)) return NO_DRIFT;
  const { scope, tasks, blobs } = await readAgain(run);
  const drift = findDrift(run.state, scope, tasks);
  if (drift.added.length === 0) return drift;
  await blobs.saveTo(run.blobs);
  await submitCommand(run, {
    type: 'adopt',
    data: { tasks: drift.added, file: drift.edits.length === 0 ? scope.files.dag : undefined },
  });
  return drift;
}

export async function amendFromFiles(run: Run, reason: string | undefined): Promise<Drift> {
  const { scope: read, tasks, blobs } = await readAgain(run);
  const drift = findDrift(run.state, read, tasks);
  const scope = withInclude(read, await includeInCheckout(run.project.root));
  if (digestOf(scope) !== digestOf(read)) drift.edits.push(`${INCLUDE_FILE}: changed`);
  await blobs.saveTo(run.blobs);
  await submitCommand(run, { type: 'amend', data: { scope, tasks, removed: drift.removed, reason } });
  return drift;
}
