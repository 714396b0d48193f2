import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isRefusal } from '../../../core/base/refusal.js';
import { listSome, oneLine } from '../../../core/base/text.js';
import { DEFAULT_DAG_SETTINGS, type RunOptions } from '../../../core/schema/values/scope.js';
import type { Budget } from '../../../core/schema/values/settings.js';
import { chooseAgent } from '../../../core/state/selectors/agents.js';
import { SCOPE_FILES } from '../../../core/workflows/forge/folder.js';
import { slugOf } from '../../../core/workflows/forge/scaffold.js';
import { stageBlobs } from '../../store/journal/staged-blobs.js';
import type { Project } from '../../store/project/project.js';
import type { Run } from '../../store/runs/run.js';
import { openRepo } from '../../system/git/repo.js';
import { requireSandbox } from '../../system/process/sandbox.js';
import { Refused } from '../../system/refused.js';
import { projectPath } from '../../system/user-file.js';
import { loadConfig } from '../start/config.js';
import { committedBase, startRun } from '../start/start.js';

export interface ForgeRequest {
  readonly prompt: string;
  readonly out?: string;
  readonly options: RunOptions;
  readonly budget?: Budget;
}

function freeFolder(root: string, prompt: string): string {
  const wanted = join(root, 'scopes', slugOf(prompt));
  let folder = wanted;
  for (let number = 2; existsSync(folder); number++) folder = `${wanted}-${number}`;
  return folder;
}

/** Checked before any agent is paid. */
function namedFolder(cwd: string, typed: string): string {
  const folder = resolve(cwd, typed);
  const hint = 'give --out another folder: forge overwrites nothing';
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false)
    throw new Refused('bad-input', `${typed} is not a folder`, hint);
  const taken = SCOPE_FILES.filter((name) => existsSync(join(folder, name)));
  if (taken.length > 0) throw new Refused('bad-input', `${typed} already holds ${listSome(taken, 3)}`, hint);
  return folder;
}

export async function startForge(
  project: Project,
  request: ForgeRequest,
): Promise<{ run: Run; uncommitted: string[] }> {
  const { root, cwd, author } = project;
  const { options, budget } = request;
  const prompt = request.prompt.trim();
  if (prompt === '') throw new Refused('bad-input', 'the prompt is empty', 'say what you want built, in quotes');
  const folder = request.out === undefined ? freeFolder(root, prompt) : namedFolder(cwd, request.out);

  const repo = await openRepo(root);
  const { base, uncommitted } = await committedBase(repo);
  const blobs = stageBlobs(author.secrets);
  const { settings, toolchain, file: config } = await loadConfig(project, blobs, true);
  const scope = {
    title: oneLine(prompt, 80),
    files: { config, goal: { path: 'PROMPT.md', blob: await blobs.put(prompt) } },
    settings,
    toolchain,
    dag: DEFAULT_DAG_SETTINGS,
    forge: { out: projectPath(root, folder) },
  };
  if (!options.offline) {
    const agent = chooseAgent({ scope, options }, undefined);
    if (isRefusal(agent)) throw new Refused(agent.refused, agent.message, `${agent.hint}; --offline needs no agent`);
    if (settings.sandbox.enabled) await requireSandbox();
  }
  const draft = { kind: 'forge' as const, scope, options, budget, tasks: [], imported: [], blobs };
  return { run: await startRun(project, repo, base, draft), uncommitted };
}
