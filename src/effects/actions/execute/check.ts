import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Rev } from '../../../core/base/primitives.js';
import { parseConfig } from '../../../core/formats/config.js';
import { settingsForCheck } from '../../../core/lifecycle/tasks/overrides.js';
import type { Overrides } from '../../../core/schema/values/scope.js';
import { DEFAULT_DAG_SETTINGS, DEFAULT_OPTIONS } from '../../../core/schema/values/scope.js';
import type { TaskDefinition } from '../../../core/schema/values/task-definition.js';
import { chooseAgent } from '../../../core/state/selectors/agents.js';
import { examinerFor } from '../../../core/state/selectors/examiner.js';
import type { SmallBlobs } from '../../store/journal/blobs.js';
import { stageBlobs } from '../../store/journal/staged-blobs.js';
import { CONFIG_FILES, type Project, withBase } from '../../store/project/project.js';
import type { Run } from '../../store/runs/run.js';
import { forkPoint } from '../../system/git/fork-point.js';
import { openTrees } from '../../system/git/read-trees.js';
import { openRepo, type Repo } from '../../system/git/repo.js';
import { Refused, unlessRefused } from '../../system/refused.js';
import { type LoadedConfig, loadConfig, projectFacts } from '../start/config.js';
import { startRun } from '../start/start.js';
import { freezeFolder } from '../start/task-files.js';

/** The one task of a run made by `check`. */
export const CHANGE = 'change';

export interface CheckRequest extends Pick<TaskDefinition, 'tests' | 'changesTests'>, Pick<Overrides, 'examine'> {
  readonly base: string;
  readonly heldOut?: string;
  readonly requireFailToPass?: boolean;
  readonly task?: string;
  readonly agent?: string;
}

/** The base's config, if it has one, so that a change cannot alter the rules that check it. */
async function loadConfigAt(
  project: Project,
  repo: Repo,
  tree: string,
  blobs: SmallBlobs,
): Promise<LoadedConfig | undefined> {
  const [path, text] = [...(await openTrees(repo).readMany(tree, CONFIG_FILES))][0] ?? [];
  if (path === undefined || text === undefined) return undefined;
  return {
    ...unlessRefused(parseConfig(path, text, projectFacts(project), true)),
    file: { path, blob: await blobs.put(text) },
  };
}

async function taskToExamine(repo: Repo, base: Rev, given: string | undefined): Promise<string> {
  const text = given ?? (await repo.git(['log', '--reverse', '--no-merges', '--format=%B', `${base.commit}..HEAD`]));
  if (text.trim()) return text.trim();
  const why = given === undefined ? 'the change has no commit messages' : '--task is empty';
  throw new Refused('bad-input', `the examiner needs a task, and ${why}`, 'say what it is meant to do: --task "…"');
}

/** Starts a run with one task: everything that the checkout has changed since it branched from `base`. */
export async function startCheck(project: Project, request: CheckRequest, warn: (text: string) => void): Promise<Run> {
  const repo = await openRepo(project.root);
  const base = await forkPoint(repo, request.base);

  const blobs = stageBlobs(withBase(project, () => base.commit).author.secrets);
  const ofBase = await loadConfigAt(project, repo, base.tree, blobs);
  const { settings, toolchain, file } = ofBase ?? (await loadConfig(project, blobs, true));
  if (!ofBase && file) warn(`the base has no config, so the change is judged by its own ${file.path}: review that too`);
  const folder = request.heldOut && resolve(project.cwd, request.heldOut);
  if (folder && !existsSync(folder))
    throw new Refused(
      'bad-input',
      `the held-out folder ${folder} does not exist`,
      'give --held-out the folder that holds those tests',
    );
  const task: TaskDefinition = {
    id: CHANGE,
    title: `changes since ${request.base}`,
    prompt: request.examine ? await taskToExamine(repo, base, request.task) : '',
    dependsOn: [],
    tier: 'T1',
    tests: request.tests,
    changesTests: request.changesTests,
    // A pull request may be a refactoring, which turns no test green.
    failToPass: request.requireFailToPass ?? request.tests !== undefined,
    heldOut: folder ? await freezeFolder(folder, blobs) : undefined,
  };
  const scope = {
    title: task.title,
    files: { config: file },
    settings: settingsForCheck(settings),
    toolchain,
    dag: DEFAULT_DAG_SETTINGS,
  };
  const options = { ...DEFAULT_OPTIONS, agent: request.agent };
  if (request.agent !== undefined) unlessRefused(chooseAgent({ scope, options }, request.agent));
  if (request.examine && !examinerFor({ scope, options, kind: 'check' }, task, { examine: true })) {
    const hint = 'pass --agent claude (or codex, gemini, opencode), or name an agent in verification.examiner.agent';
    throw new Refused('bad-input', `--examine needs an examiner, and the config of ${request.base} has none`, hint);
  }
  return startRun(project, repo, base, {
    kind: 'check',
    scope,
    options,
    tasks: [task],
    imported: [],
    blobs,
  });
}
