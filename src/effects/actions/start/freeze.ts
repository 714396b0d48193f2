import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isRefusal } from '../../../core/base/refusal.js';
import { listSome } from '../../../core/base/text.js';
import { idleCheckWarnings } from '../../../core/formats/config.js';
import { parseDareState } from '../../../core/formats/dag/dare-state.js';
import type { ImportedTask } from '../../../core/schema/events/tasks.js';
import { DEFAULT_OPTIONS, type Scope } from '../../../core/schema/values/scope.js';
import type { TaskDefinition } from '../../../core/schema/values/task-definition.js';
import { chooseAgent } from '../../../core/state/selectors/agents.js';
import { type StagedBlobs, stageBlobs } from '../../store/journal/staged-blobs.js';
import type { Project } from '../../store/project/project.js';
import { openRepo, splitNul } from '../../system/git/repo.js';
import { Refused, unlessRefused } from '../../system/refused.js';
import { projectPath, readUserBytes, readUserFile } from '../../system/user-file.js';
import { loadConfig } from './config.js';
import { type ReadOptions, readTasks } from './read-tasks.js';
import { taskFreezer } from './task-files.js';

export interface FrozenDag {
  readonly scope: Scope;
  readonly tasks: TaskDefinition[];
  /** The tasks that the file marks as finished. */
  readonly imported: ImportedTask[];
  readonly blobs: StagedBlobs;
  readonly warnings: string[];
}

/** Held-out tests must be outside git: every agent's worktree gets the files that git tracks or does not ignore. */
export async function heldOutFolder({ root }: Project, typed: string): Promise<string> {
  const folder = resolve(root, typed);
  if (!existsSync(folder))
    throw new Refused(
      'bad-input',
      `verification.heldOut: ${folder} does not exist`,
      'make the folder, or remove the key',
    );
  const repo = await openRepo(root);
  const isInside = !projectPath(repo.top, folder).startsWith('..');
  const visible = isInside
    ? await repo.git(['ls-files', '-z', '--cached', '--others', '--exclude-standard', '--', folder])
    : '';
  if (!visible) return folder;
  const hint = 'move the folder out of the repository, or have git ignore it and untrack its files';
  throw new Refused(
    'bad-input',
    `agents would see the held-out tests, because git does: ${listSome(splitNul(visible), 3)}`,
    hint,
  );
}

/** Reads the config, the DAG and the files that it names. Nothing is written. */
export async function freezeDag(project: Project, dagPath: string, options?: ReadOptions): Promise<FrozenDag> {
  const { root, author } = project;
  const blobs = stageBlobs(author.secrets);
  const name = projectPath(root, dagPath);
  const dag = await readTasks(root, dagPath, options);
  const { settings, toolchain, file: config } = await loadConfig(project, blobs);
  const files = { config, dag: { path: name, blob: await blobs.put(readUserBytes(dagPath, 'DAG')) } };
  const scope = { title: dag.title, files, settings, toolchain, dag: dag.settings };

  const { heldOut } = settings.verification;
  const freezeTask = taskFreezer(root, dagPath, heldOut && (await heldOutFolder(project, heldOut)), blobs);
  const tasks: TaskDefinition[] = [];
  const withoutSpec: string[] = [];
  for (const task of dag.tasks) {
    const agent = task.definition.agent && chooseAgent({ scope, options: DEFAULT_OPTIONS }, task.definition.agent);
    if (isRefusal(agent) && Object.keys(settings.agents).length > 0) {
      throw new Refused(
        'bad-input',
        `there is no agent "${task.definition.agent}" (${dag.placeOf(task.pathOf('agent'))})`,
        agent.hint,
      );
    }
    const { definition, missing } = await freezeTask(task);
    tasks.push(definition);
    withoutSpec.push(...missing);
  }
  const warnings = [...dag.warnings, ...idleCheckWarnings(scope.settings)];
  if (withoutSpec.length > 0) warnings.push(`spec files that do not exist: ${listSome(withoutSpec, 3)} (${name})`);
  if (heldOut && !tasks.some((task) => task.heldOut))
    warnings.push(`${heldOut} has no folder named after a task, so no test is held out`);
  const imported = dag.tasks.flatMap(({ definition, alreadyDone }): ImportedTask[] =>
    alreadyDone ? [{ task: definition.id, status: 'DONE', from: name }] : [],
  );
  return { scope, tasks, imported, blobs, warnings };
}

/** What DARE's state says of the tasks that the file itself does not mark. Another tool's tasks are not DARE's. */
export function readDareState(root: string, { scope, tasks, imported }: FrozenDag): ImportedTask[] {
  const name = '.dare/state.json';
  if (scope.dag.source || !existsSync(join(root, name))) return [];
  const ids = new Set(tasks.map((task) => task.id));
  for (const { task } of imported) ids.delete(task);
  return unlessRefused(parseDareState(name, readUserFile(join(root, name), 'state'), ids));
}
