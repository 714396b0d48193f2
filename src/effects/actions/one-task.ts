import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isRefusal } from '../../core/base/refusal.js';
import { parseConfig } from '../../core/formats/config.js';
import { Issue, taskFromIssue, taskFromPrompt } from '../../core/formats/request.js';
import { inferStack } from '../../core/formats/stacks/stacks.js';
import { PRESETS } from '../../core/schema/values/agent-profile.js';
import { DEFAULT_DAG_SETTINGS, type RunOptions } from '../../core/schema/values/scope.js';
import type { TaskDefinition } from '../../core/schema/values/task-definition.js';
import { ask } from '../executors/publishing/pull-request/gh.js';
import { stageBlobs } from '../store/journal/staged-blobs.js';
import { configPathOf, openProject, type Project } from '../store/project/project.js';
import { openRepo } from '../system/git/repo.js';
import { Refused, unlessRefused } from '../system/refused.js';
import { firstConfig, type Report } from './setup/first-config.js';
import { installedAgents, type Survey, withSurvey } from './setup/survey.js';
import { type LoadedConfig, loadConfig, projectFacts } from './start/config.js';
import { committedBase } from './start/start.js';
import type { Proposal } from './start/unattended.js';

const GH_SECONDS = 60;

export type Request = { readonly prompt: string } | { readonly issue: number };

/** With no config to mark it, the project is the outermost folder that has a manifest, else the repository. */
export async function enclosingProject(project: Project): Promise<Project> {
  const { root, env } = project;
  if (configPathOf(root) || existsSync(join(root, '.alembic/runs'))) return project;
  const { top } = await openRepo(root);
  const upFrom = (dir: string): string[] =>
    dir === top || dir === dirname(dir) ? [dir] : [...upFrom(dirname(dir)), dir];
  const found = upFrom(root).find((dir) => inferStack(projectFacts({ root: dir, env }))) ?? top;
  return found === root ? project : openProject(found, env);
}

async function readRequest(
  { project, signal, locate }: Survey,
  request: Request,
): Promise<{ task: TaskDefinition; warnings: string[] }> {
  if ('prompt' in request) return { task: unlessRefused(taskFromPrompt(request.prompt)), warnings: [] };
  if (!locate('gh'))
    throw new Refused(
      'environment',
      'gh is not on the PATH',
      "install it and log in, or give the issue's text to --prompt",
    );
  const caller = { root: project.root, env: project.env, signal, timeoutSeconds: GH_SECONDS };
  const args = ['issue', 'view', String(request.issue), '--json', Object.keys(Issue.shape).join(',')];
  const issue = await ask(caller, Issue, args).catch((error: unknown) => {
    if (!(error instanceof Refused)) throw error;
    throw new Refused('environment', error.message, 'check the number, and see `gh auth status`');
  });
  return taskFromIssue(issue);
}

/** What `init` would write, which is shown and frozen into the run instead. */
async function inferConfig(survey: Survey, wanted: string | undefined, report: Report): Promise<LoadedConfig> {
  const agent = wanted === undefined ? installedAgents(survey)[0] : PRESETS.find((type) => type === wanted);
  if (!agent) {
    const message = wanted === undefined ? 'no agent is installed' : `there is no agent "${wanted}", and no config`;
    throw new Refused(
      'bad-input',
      message,
      `use one of ${PRESETS.join(', ')}, or name a command under "agents" in a config`,
    );
  }
  const { config, notes } = await firstConfig(survey, { agent }, report);
  for (const note of notes) report(note);
  const configured = parseConfig('alembic.config.json', JSON.stringify(config), projectFacts(survey.project));
  if (!isRefusal(configured)) return configured;
  const hint = 'run `alembic init`, and name the test command as "gates.test" in the config that it writes';
  throw new Refused('bad-input', 'no test command was found, and no work is DONE without one', hint);
}

/** A run of one task, which needs no file. */
export function proposeOneTask(
  project: Project,
  request: Request,
  options: RunOptions,
  { signal, report }: { signal: AbortSignal; report: Report },
): Promise<Proposal> {
  return withSurvey(project, signal, async (survey) => {
    await committedBase(await openRepo(project.root));
    const { task, warnings } = await readRequest(survey, request);
    const blobs = stageBlobs(project.author.secrets);
    const { settings, toolchain, file } = configPathOf(project.root)
      ? await loadConfig(project, blobs, true)
      : await inferConfig(survey, options.agent, report);
    const agent = options.agent ?? (Object.keys(settings.agents).length === 0 ? installedAgents(survey)[0] : undefined);
    const scope = { title: task.title, files: { config: file }, settings, toolchain, dag: DEFAULT_DAG_SETTINGS };
    const draft = { kind: 'dag' as const, scope, options: { ...options, agent }, tasks: [task], imported: [], blobs };
    return { draft, expected: [task], warnings };
  });
}
