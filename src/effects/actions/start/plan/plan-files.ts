import { existsSync, realpathSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import type { FrozenFile } from '../../../../core/base/primitives.js';
import { redact } from '../../../../core/base/secrets/secrets.js';
import { CONTRACT_FILE, GOAL_FILE, PLAN_FILE } from '../../../../core/schema/values/plan-scope.js';
import { DAG_FILES } from '../../../../core/schema/values/scope.js';
import type { Project } from '../../../store/project/project.js';
import type { Run } from '../../../store/runs/run.js';
import { Refused } from '../../../system/refused.js';
import { readUserFile } from '../../../system/user-file.js';

/** The files of a plan run, as they were typed on the command line. */
export interface PlanFlags {
  readonly goal?: string;
  readonly plan?: string;
  readonly contract?: string;
}

export interface PlanPaths extends PlanFlags {
  readonly goal: string;
  readonly plan: string;
}

export const isPlanModule = (path: string): boolean => /\.[cm]?[jt]s$/.test(path);

function absolute(cwd: string, typed: string): string {
  const path = resolve(cwd, typed);
  return existsSync(path) ? realpathSync(path) : path;
}

/** A file that is not named is looked for beside the plan, and the plan beside the goal. */
function planPathsOf({ cwd }: Project, flags: PlanFlags): PlanPaths {
  const typedPlan = flags.plan ?? join(dirname(flags.goal ?? flags.contract ?? '.'), PLAN_FILE);
  const beside = (name: string): string => absolute(cwd, join(dirname(typedPlan), name));
  const usual = existsSync(beside(CONTRACT_FILE)) ? beside(CONTRACT_FILE) : undefined;
  return {
    plan: absolute(cwd, typedPlan),
    goal: flags.goal === undefined ? beside(GOAL_FILE) : absolute(cwd, flags.goal),
    contract: flags.contract === undefined ? usual : absolute(cwd, flags.contract),
  };
}

/** Whether a command's argument and flags mean a DAG or a plan. Given nothing, a project's DAG comes before its plan. */
export function chooseWork(project: Project, file: string | undefined, flags: PlanFlags): PlanPaths | { dag?: string } {
  const hasFlag = (flags.goal ?? flags.plan ?? flags.contract) !== undefined;
  if (file === undefined) {
    if (hasFlag) return planPathsOf(project, flags);
    const usual = [...DAG_FILES, PLAN_FILE].map((name) => join(project.root, name)).find(existsSync);
    return usual && isPlanModule(usual) ? planPathsOf(project, { plan: usual }) : {};
  }
  if (isPlanModule(file) && flags.plan === undefined) return planPathsOf(project, { ...flags, plan: file });
  if (!hasFlag) return { dag: file };
  const message = `--goal, --plan and --contract are for a plan, and ${file} was given as a DAG`;
  throw new Refused('bad-input', message, 'name either a DAG or a plan');
}

/** Line endings and a byte-order mark make no difference: a checkout on another machine may change both. */
async function isUnchanged({ blobs, project }: Run, frozen: FrozenFile, path: string, what: string): Promise<boolean> {
  const texts = [
    new TextDecoder().decode(await blobs.bytes(frozen.blob)),
    redact(readUserFile(path, what), project.author.secrets),
  ];
  const [before, now] = texts.map((text) => text.replaceAll('\r\n', '\n'));
  return before === now;
}

/** What differs between the files that were given and those that the run froze. */
async function findDifference(run: Run, flags: PlanFlags): Promise<string | undefined> {
  const { root, cwd } = run.project;
  const { id, scope } = run.state;
  for (const what of ['goal', 'plan', 'contract'] as const) {
    const [typed, frozen] = [flags[what], scope.files[what]];
    if (typed === undefined) continue;
    if (!frozen) return `run ${id} has no ${what}, and ${typed} was given`;
    const path = absolute(cwd, typed);
    if (!(await isUnchanged(run, frozen, path, what)))
      return `the ${what} ${typed} is not the one that run ${id} froze`;
    for (const module of what === 'plan' ? (scope.plan?.imports ?? []) : []) {
      const moved = resolve(dirname(path), relative(dirname(resolve(root, frozen.path)), resolve(root, module.path)));
      if (existsSync(moved) && (await isUnchanged(run, module, moved, "plan's import"))) continue;
      return `the plan's import ${relative(cwd, moved)} is not the one that run ${id} froze`;
    }
  }
  return undefined;
}

/** The frozen files that have since been edited on disk. A missing or unreadable file is ignored. */
export async function editedSinceFrozen(run: Run): Promise<string[]> {
  const { files, plan } = run.state.scope;
  const edited: string[] = [];
  for (const file of [files.goal, files.plan, files.contract, ...(plan?.imports ?? [])]) {
    const isSame =
      !file || (await isUnchanged(run, file, resolve(run.project.root, file.path), 'file').catch(() => true));
    if (!isSame) edited.push(file.path);
  }
  return edited;
}

export async function requireSameScope(run: Run, flags: PlanFlags): Promise<void> {
  const difference = await findDifference(run, flags);
  if (difference === undefined) return;
  const hint = `\`alembic run --resume ${run.state.id}\` goes on with what it froze; without --resume, a new run reuses its cached answers`;
  throw new Refused('bad-input', `resume mismatch: ${difference}`, hint);
}
