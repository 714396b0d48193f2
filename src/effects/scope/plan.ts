import { parseContract } from '../../core/gates/contract.js';
import type { FrozenFile } from '../../core/primitives.js';
import { DEFAULT_DAG_SETTINGS, type RunOptions, type Scope } from '../../core/scope/scope.js';
import { oneLine } from '../../core/text.js';
import { type StagedBlobs, stageBlobs } from '../journal/staged-blobs.js';
import { bundlePlan } from '../plans/bundle.js';
import { startHostProcess } from '../plans/host-process.js';
import { type Forecast, preflight } from '../plans/preflight.js';
import { Refused, unlessRefused } from '../refused.js';
import type { Project } from '../runs/project.js';
import { type Draft, previewRun } from '../runs/start.js';
import { loadConfig } from './config.js';
import type { PlanPaths } from './plan-files.js';
import type { Proposal } from './unattended.js';
import { projectPath, readUserBytes, readUserFile } from './user-file.js';

interface FrozenPlan {
  readonly scope: Scope;
  readonly name: string;
  readonly script: string;
}

/** Its first line, which is usually a heading. */
function titleOfGoal(path: string): string {
  const text = readUserFile(path, 'goal').trim();
  if (text === '') throw new Refused('bad-input', `the goal ${path} is empty`, 'say in it what the plan is for');
  return oneLine(text.replace(/^#+/, '').split(/[\r\n]/, 1)[0] ?? '');
}

async function freezePlan(project: Project, paths: PlanPaths, blobs: StagedBlobs): Promise<FrozenPlan> {
  const { root } = project;
  const freeze = async (path: string, what: string): Promise<FrozenFile> => ({
    path: projectPath(root, path),
    blob: await blobs.put(readUserBytes(path, what)),
  });
  const plan = await freeze(paths.plan, 'plan');
  const title = titleOfGoal(paths.goal);
  const { script, imports } = await bundlePlan(root, paths.plan);
  const assertions = paths.contract
    ? unlessRefused(parseContract(readUserFile(paths.contract, 'contract'), projectPath(root, paths.contract)))
    : [];
  const { settings, toolchain, file: config } = await loadConfig(project, blobs, true);
  const bundle = await blobs.put(script);
  const scope: Scope = {
    title,
    files: {
      config,
      goal: await freeze(paths.goal, 'goal'),
      plan,
      contract: paths.contract ? await freeze(paths.contract, 'contract') : undefined,
    },
    settings,
    toolchain,
    dag: DEFAULT_DAG_SETTINGS,
    plan: { bundle, imports: await Promise.all(imports.map((path) => freeze(path, 'import'))), assertions },
  };
  // As it is stored, which is without secrets.
  return { scope, name: plan.path, script: await blobs.text(bundle) };
}

/** Reads and rehearses a plan. Nothing is written, and no agent is asked. */
export async function proposePlanRun(
  project: Project,
  paths: PlanPaths,
  options: RunOptions,
): Promise<Proposal & { forecast: Forecast }> {
  const blobs = stageBlobs(project.author.secrets);
  const { scope, name, script } = await freezePlan(project, paths, blobs);
  const draft: Draft = { kind: 'plan', scope, options, tasks: [], imported: [], blobs };
  const start = previewRun(project, draft);
  const host = startHostProcess(name);
  const forecast = await preflight(host, name, script, start, project.author.now()).finally(host.stop);

  const warnings = [...forecast.warnings];
  if (scope.settings.verification.heldOut) warnings.push("verification.heldOut has no effect on a plan's units");
  const title = oneLine(forecast.title ?? '') || scope.title;
  return { draft: { ...draft, scope: { ...scope, title } }, expected: forecast.units, warnings, forecast };
}
