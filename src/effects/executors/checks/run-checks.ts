import { availableParallelism } from 'node:os';
import { asFirstCheck, endsAtFailedGate, isGate, mustRun, setupResult } from '../../../core/analysis/check-runs.js';
import { voidIfChanged, voidIfSubmodulesEdited } from '../../../core/analysis/drift.js';
import type { ChecksInput } from '../../../core/engine/effect-input.js';
import type { CheckRun } from '../../../core/schema/events/checks.js';
import { failsAsBase, knownFailuresIn, WRONG_RUNTIME } from '../../../core/schema/values/base-failures.js';
import type { CheckDefinition, CheckKind } from '../../../core/schema/values/check-definition.js';
import { type CheckResult, stopsChecking } from '../../../core/schema/values/check-result.js';
import { checkName } from '../../../core/schema/values/gates.js';
import type { EffectContext } from '../../store/site/site.js';
import { withWorkspace } from '../../store/workspaces/pool.js';
import { SetupFailed } from '../../store/workspaces/setup-failed.js';
import { editedSubmodules } from '../../store/workspaces/submodules.js';
import { snapshotProject } from '../../store/workspaces/work.js';
import { splitNul } from '../../system/git/repo.js';
import { runInBothViews } from './context/changed-only.js';
import type { Check, CheckContext } from './context/context.js';
import { withCheckContext } from './context/open-context.js';
import { CHECKS } from './kinds/table.js';

type Report = (activity: string) => void;

const startsFromCopy = ({ where, clean }: ChecksInput): boolean => where !== 'worktree' && !clean;

/** Runs a trial's checks in order, in one workspace, until one of them stops it. */
export async function runChecks(effectContext: EffectContext, input: ChecksInput, report: Report): Promise<CheckRun[]> {
  const only = (result: CheckResult): CheckRun[] => asFirstCheck(input.checks[0]?.definition, result);
  const before = await changedUnderCheck(effectContext, input);
  if (before) return only(before);

  const suites = new Map(
    input.suites.filter(({ report }) => effectContext.site.blobs.has(report)).map(({ tree, report }) => [tree, report]),
  );
  const subject = {
    rev: input.subject,
    inPlace: input.where === 'checkout',
    copyDependencies: startsFromCopy(input),
    isMend: input.origin !== undefined,
    hasFailed: input.hasFailed,
    suites,
  };
  try {
    const runs = await withCheckContext(effectContext, subject, (context) => runOnSoundSetup(input, context, report));
    const after = await changedUnderCheck(effectContext, input);
    return after ? only(after) : runs;
  } catch (error) {
    if (error instanceof SetupFailed) return only(await blameSetup(effectContext, input, error.result));
    throw error;
  }
}

/** A gate's failure must not be due to a set-up that was kept from another tree. */
async function runOnSoundSetup(input: ChecksInput, context: CheckContext, report: Report): Promise<CheckRun[]> {
  const suites = new Map(context.suites);
  const runs = await runInOrder(input, context, report);
  const isStale = endsAtFailedGate(runs) && context.isSetupGuessed() && (await context.reset()).wasStale;
  return isStale ? runInOrder(input, { ...context, suites }, report) : runs;
}

async function startBesideGate(input: ChecksInput, context: CheckContext): Promise<CheckContext['beside']> {
  const guard = input.checks.find(({ definition, known }) => definition.kind === 'anti-tamper' && !known)?.definition;
  if (!input.mayOverlap || guard?.kind !== 'anti-tamper' || availableParallelism() < 2) return undefined;
  const { startOldTests } = await import('./suites/old-tests.js');
  return startOldTests(guard, context);
}

async function runInOrder(input: ChecksInput, given: CheckContext, report: Report): Promise<CheckRun[]> {
  const runs: CheckRun[] = [];
  let context = given;
  for (const [place, { definition, known }] of input.checks.entries()) {
    if (!mustRun(definition, Boolean(known))) continue;
    report(definition.kind === 'proof' ? `proof: ${definition.command}` : checkName(definition));
    const earlier = new Map(context.suites);
    const startedAt = performance.now();
    if (definition.kind === 'test') context = { ...given, beside: await startBesideGate(input, given) };
    const result = await runCheck(definition, context, input.base).finally(() => context.beside?.report);
    const added = [...context.suites]
      .filter(([tree, id]) => earlier.get(tree) !== id)
      .map(([tree, id]) => ({ tree, report: id }));
    const durationMs = Math.round(performance.now() - startedAt);
    runs.push({
      check: place,
      kind: definition.kind,
      name: definition.kind === 'lint' ? definition.name : undefined,
      result,
      suites: added.length > 0 ? added : undefined,
      durationMs,
    });
    if (stopsChecking(result)) break;
  }
  return runs;
}

async function runCheck(definition: CheckDefinition, context: CheckContext, base: string): Promise<CheckResult> {
  const check = (await CHECKS[definition.kind]()) as Check<CheckKind>;
  const run = (here: CheckContext): Promise<CheckResult> => check(definition, here);
  if (!isGate(definition.kind)) return run(context);
  const result = await withRuntimeNote(await runInBothViews(run, context, base), context);
  return result.status === 'failed' && stopsChecking(result) ? context.withLeftOut(result) : result;
}

async function withRuntimeNote(result: CheckResult, context: CheckContext): Promise<CheckResult> {
  if (knownFailuresIn(result).length === 0 && !failsAsBase(result)) return result;
  const { wrongRuntime } = await import('./context/runtime.js');
  const message = await wrongRuntime(context);
  if (!message) return result;
  return { ...result, findings: [...(result.findings ?? []), { rule: WRONG_RUNTIME, severity: 'note', message }] };
}

async function changedUnderCheck(
  { site }: EffectContext,
  { where, subject }: ChecksInput,
): Promise<CheckResult | undefined> {
  if (where !== 'checkout') return undefined;
  const [now, submodules] = await Promise.all([snapshotProject(site), editedSubmodules(site.repo)]);
  if (now === subject.tree) return voidIfSubmodulesEdited(submodules);
  const [changed, tracked] = await Promise.all([
    site.repo.git(['diff-tree', '-r', '-z', '--name-only', subject.tree, now]),
    site.repo.git(['ls-files', '-z']),
  ]);
  return voidIfChanged(splitNul(changed), new Set(splitNul(tracked)));
}

/** Tries the set-up on the base, to learn whether the work broke it. */
async function blameSetup(effectContext: EffectContext, input: ChecksInput, result: CheckResult): Promise<CheckResult> {
  const copyDependencies = startsFromCopy(input);
  const tree = input.origin ?? input.base;
  const lease = { pool: 'checks', tree, head: input.subject.commit, copyDependencies } as const;
  const worksOnBase =
    tree !== input.subject.tree &&
    (await withWorkspace(effectContext, lease, async () => true).catch((error: unknown) => {
      if (error instanceof SetupFailed) return false;
      throw error;
    }));
  return setupResult(result, worksOnBase);
}
