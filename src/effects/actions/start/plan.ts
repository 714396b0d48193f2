import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { FrozenFile } from '../../../core/base/primitives.js';
import { oneLine } from '../../../core/base/text.js';
import { idleCheckWarnings } from '../../../core/formats/config.js';
import { parseContract } from '../../../core/formats/contract.js';
import type { PlanScope } from '../../../core/schema/values/plan-scope.js';
import { DEFAULT_DAG_SETTINGS, type RunOptions, type Scope } from '../../../core/schema/values/scope.js';
import { startHostProcess } from '../../runtime/plans/host-process.js';
import { type StagedBlobs, stageBlobs } from '../../store/journal/staged-blobs.js';
import type { Project } from '../../store/project/project.js';
import { Refused, unlessRefused } from '../../system/refused.js';
import { projectPath, readUserBytes, readUserFile } from '../../system/user-file.js';
import { loadConfig } from './config.js';
import { heldOutFolder } from './freeze.js';
import { bundlePlan } from './plan/bundle.js';
import type { PlanPaths } from './plan/plan-files.js';
import { preflight } from './plan/preflight.js';
import { type Draft, previewRun } from './start.js';
import { freezeFolder } from './task-files.js';
import type { Proposal } from './unattended.js';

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

/** A plan names its units only while it runs, so every held-out folder is frozen. */
async function freezeHeldOut(project: Project, typed: string, blobs: StagedBlobs): Promise<PlanScope['heldOut']> {
  const folder = await heldOutFolder(project, typed);
  const units = readdirSync(folder).filter((name) => statSync(join(folder, name)).isDirectory());
  return Promise.all(units.map(async (unit) => ({ unit, files: await freezeFolder(join(folder, unit), blobs) })));
}

async function freezePlan(project: Project, paths: PlanPaths, blobs: StagedBlobs): Promise<FrozenPlan> {
  const { root } = project;
  const freeze = async (path: string, what: string): Promise<FrozenFile> => ({
    path: projectPath(root, path),
    blob: await blobs.put(readUserBytes(path, what)),
  });
  const plan = await freeze(paths.plan, 'plan');
  const title = titleOfGoal(paths.goal);
  const { script, imports: modules } = await bundlePlan(root, paths.plan);
  const assertions = paths.contract
    ? unlessRefused(parseContract(readUserFile(paths.contract, 'contract'), projectPath(root, paths.contract)))
    : [];
  const { settings, toolchain, file: config } = await loadConfig(project, blobs, true);
  const bundle = await blobs.put(script);
  const imports = await Promise.all(modules.map((path) => freeze(path, "plan's import")));
  const hidden = settings.verification.heldOut;
  const heldOut = hidden === undefined ? undefined : await freezeHeldOut(project, hidden, blobs);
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
    plan: { bundle, imports, assertions, heldOut },
  };
  return { scope, name: plan.path, script };
}

/** Reads a plan and dry-runs it. Nothing is written, and no agent is called. */
export async function proposePlanRun(project: Project, paths: PlanPaths, options: RunOptions): Promise<Proposal> {
  const blobs = stageBlobs(project.author.secrets);
  const { scope, name, script } = await freezePlan(project, paths, blobs);
  const draft: Draft = { kind: 'plan', scope, options, tasks: [], imported: [], blobs };
  const start = previewRun(project, draft);
  const host = startHostProcess(name);
  const forecast = await preflight(host, name, script, start, project.author.now()).finally(host.stop);

  const warnings = [...forecast.warnings, ...idleCheckWarnings(scope.settings)];
  const title = oneLine(forecast.title ?? '') || scope.title;
  return { draft: { ...draft, scope: { ...scope, title } }, expected: forecast.units, warnings, forecast };
}
