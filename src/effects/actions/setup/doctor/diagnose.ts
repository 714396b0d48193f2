import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { plural } from '../../../../core/base/text.js';
import { DAG_FILES } from '../../../../core/schema/values/scope.js';
import { DEFAULT_SETTINGS } from '../../../../core/schema/values/settings.js';
import { stageBlobs } from '../../../store/journal/staged-blobs.js';
import { configPathOf } from '../../../store/project/project.js';
import { requireSandbox } from '../../../system/process/sandbox.js';
import { type LoadedConfig, loadConfig } from '../../start/config.js';
import { freezeDag } from '../../start/freeze.js';
import type { Survey } from '../survey.js';
import { diagnoseAgents } from './agents.js';
import { type Diagnosis, healthy, refusedAs } from './diagnosis.js';
import { diagnoseGates } from './gates.js';
import { diagnoseGit } from './git.js';
import { diagnoseTools } from './tools.js';

export interface Depth {
  readonly runGates?: boolean;
  readonly callAgents?: boolean;
}

async function diagnoseDag({ project }: Survey): Promise<Diagnosis[]> {
  const file = DAG_FILES.find((name) => existsSync(join(project.root, name)));
  if (!file) return [];
  try {
    const { tasks, warnings } = await freezeDag(project, join(project.root, file));
    if (warnings.length === 0) return [healthy('dag', `${file}, ${plural(tasks.length, 'task')}`)];
    return [{ name: 'dag', status: 'warning', detail: warnings.join('\n'), fix: `edit ${file}` }];
  } catch (error) {
    return [refusedAs('dag', error)];
  }
}

/** A sandbox that does not work has a row of its own, and must not hide what else the gates lack. */
async function withUsableSandbox(config: LoadedConfig): Promise<LoadedConfig> {
  const { settings } = config;
  const enabled =
    settings.sandbox.enabled &&
    (await requireSandbox().then(
      () => true,
      () => false,
    ));
  return { ...config, settings: { ...settings, sandbox: { ...settings.sandbox, enabled } } };
}

export async function diagnose(survey: Survey, depth: Depth): Promise<Diagnosis[]> {
  const git = await diagnoseGit(survey);
  let config: LoadedConfig;
  try {
    config = await loadConfig(survey.project, stageBlobs([]));
  } catch (error) {
    const hasNone = configPathOf(survey.project.root) === undefined;
    const agents = hasNone ? await diagnoseAgents(survey, DEFAULT_SETTINGS, false) : [];
    return [git, refusedAs('config', error), ...agents];
  }
  const groups = await Promise.all([
    diagnoseDag(survey),
    diagnoseGates(survey, await withUsableSandbox(config), depth.runGates ?? false),
    diagnoseAgents(survey, config.settings, depth.callAgents ?? false),
    diagnoseTools(survey, config),
  ]);
  return [git, healthy('config', config.file?.path ?? ''), ...groups.flat()];
}
