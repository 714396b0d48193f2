import { dictGet } from '../../base/dict.js';
import type { Rev } from '../../base/primitives.js';
import { invariant } from '../../base/refusal.js';
import { shortId } from '../../base/text.js';
import { trieValues } from '../../base/trie.js';
import type { CheckDefinition } from '../../schema/values/check-definition.js';
import type { CheckResult } from '../../schema/values/check-result.js';
import { lintChecks } from '../../schema/values/gates.js';
import type { Landing, State } from '../../state/model/state.js';
import type { Task } from '../../state/model/task.js';
import type { Trial } from '../../state/model/trial.js';
import type { GateCheck } from '../../state/selectors/base-check.js';
import { allowingKnown, baseTrial } from '../../state/selectors/base-check.js';
import { isSameCheck, judgeClean, liveTrial, proofsOf } from '../../state/selectors/clean-check.js';
import { allTasks, findTask } from '../../state/selectors/tasks.js';
import { type Judgement, trialAt } from '../../state/selectors/trials.js';

const PROBE = 'bisect ';

/** Whether a run-level trial is part of the search for the landing that broke the final tree. */
export const isProbe = ({ name }: Pick<Trial, 'name'>): boolean => name?.startsWith(PROBE) ?? false;

export interface Breakage {
  /** The clean check of the final tree. */
  readonly trial: Trial;
  readonly check: CheckDefinition;
  readonly result: CheckResult;
}

interface ToProbe {
  readonly is: 'to-probe';
  readonly name: string;
  readonly subject: Rev;
  readonly checks: CheckDefinition[];
}

export type Search =
  | ToProbe
  | { readonly is: 'pending' }
  | { readonly is: 'errored'; readonly result: CheckResult }
  | { readonly is: 'found'; readonly task: Task; readonly why: string };

/** A tree that the branch has held. The base has no landing. */
interface Point {
  readonly rev: Rev;
  readonly landing?: Landing;
}

/** An imported task was DONE at the base. */
const landedAt = (task: Task): number => task.landed?.seq ?? 0;

/** The first task to land with this proof. The proof need not pass before that. */
export function ownerOf(state: State, check: CheckDefinition): Task | undefined {
  if (check.kind !== 'proof') return undefined;
  const owners = allTasks(state).filter(({ definition }) => definition.proof?.includes(check.command));
  return owners.sort((a, b) => landedAt(a) - landedAt(b))[0];
}

/** From the first tree on which the check must hold, each landing that changed the tree. */
function pointsFrom(state: State, owner: Task | undefined): Point[] {
  const landings = trieValues(state.landings).map((landing) => ({ rev: landing.rev, landing }));
  const all: Point[] = [{ rev: state.base }, ...landings];
  const since = all.filter(({ landing }) => (landing?.seq ?? 0) >= (owner ? landedAt(owner) : 0));
  return since.filter(({ rev }, place) => rev.tree !== since[place - 1]?.rev.tree);
}

/** Tests that were written ahead of their task are red on an earlier tree, and are excused as they were then. */
function testAt(state: State, { rev, landing }: Point): GateCheck {
  const then = landing && trialAt(state, landing.trial).checks.find(({ definition }) => definition.kind === 'test');
  if (then?.definition.kind === 'test') return then.definition;
  const excuse = allTasks(state).flatMap(({ definition: { id, tests }, landed }) =>
    landed && tests?.length ? [{ task: id, tests }] : [],
  );
  return { kind: 'test', perTest: excuse.length > 0 ? { base: rev.tree, excuse, own: [] } : undefined };
}

/** All that ran before the failed check runs again, since it may be what the check needs or what breaks it. */
function probeChecks(state: State, point: Point, broken: CheckDefinition): CheckDefinition[] {
  const done = allTasks(state).filter((task) => landedAt(task) <= (point.landing?.seq ?? 0));
  const gates: GateCheck[] = [{ kind: 'build' }, testAt(state, point), ...lintChecks(state.scope.toolchain)];
  // `execute` has no base check, so the base's known failures are those that its first landing met.
  const [landing] = point.landing ? [point.landing] : trieValues(state.landings, 1);
  const then = [landing && trialAt(state, landing.trial), point.landing ? undefined : baseTrial(state)];
  const checks = [...allowingKnown(state, gates, then), ...proofsOf(done)];
  return checks.slice(0, checks.findIndex((check) => isSameCheck(check, broken)) + 1);
}

/** An earlier check that fails here, but was fixed later, would hide the answer. The tree is then tried without it. */
function probe(state: State, point: Point, { check, trial: final }: Breakage): Judgement | ToProbe {
  function judged(suffix: string, checks: CheckDefinition[]): Judgement | ToProbe {
    const name = `${PROBE}${shortId(point.rev.tree)}${suffix}`;
    const trial = liveTrial(state, dictGet(state.runTrials, name));
    return trial && trial.id > final.id
      ? judgeClean(state, trial)
      : { is: 'to-probe', name, subject: point.rev, checks };
  }
  const whole = judged('', probeChecks(state, point, check));
  const isHidden = whole.is === 'failed' && whole.check.kind !== 'build' && !isSameCheck(whole.check, check);
  return isHidden ? judged(' again', [{ kind: 'build' }, check]) : whole;
}

/** The task to reopen for a failure that no landing caused. A unit with no prompt could not fix it. */
function lastToLand(state: State): Task {
  const tasks = allTasks(state).sort((a, b) => landedAt(a) - landedAt(b));
  const last = tasks.findLast(({ definition }) => definition.prompt !== null) ?? tasks.at(-1);
  return invariant(last, 'a run with no tasks has no clean check');
}

function blame(state: State, { landing }: Point, owner: Task | undefined, isFirst: boolean): Search {
  if (owner && isFirst) return { is: 'found', task: owner, why: "this task's proof does not hold there" };
  const task = landing && findTask(state, landing.task);
  if (task) return { is: 'found', task, why: "it began with this task's landing" };
  const cause = landing ? `it began with ${landing.task}, which was removed` : 'the base fails in the same way';
  return { is: 'found', task: lastToLand(state), why: `${cause}, so it falls to the last task to land` };
}

/** The next step of a binary search for the landing at which the check began to fail in a fresh copy. */
export function bisect(state: State, breakage: Breakage): Search {
  const owner = ownerOf(state, breakage.check);
  const points = pointsFrom(state, owner);
  const pointAt = (place: number): Point => invariant(points[place], 'the search stays among the landings');
  let [good, bad] = [-1, points.length - 1];
  let failure = breakage.result;
  while (bad - good > 1) {
    // Rounding up tries the base last: in a new project it fails just because there is no code.
    const middle = Math.ceil((good + bad) / 2);
    const point = pointAt(middle);
    const judgement = probe(state, point, breakage);
    if (judgement.is === 'to-probe') return judgement;
    if (judgement.is === 'pending') return { is: 'pending' };
    // A base that cannot even be set up does not fail in the same way.
    if (judgement.is === 'errored' && point.landing) return { is: 'errored', result: judgement.result };
    const found = 'check' in judgement && isSameCheck(judgement.check, breakage.check) ? judgement.result : undefined;
    if (found && (point.landing || found.summary === failure.summary)) [bad, failure] = [middle, found];
    else good = middle;
  }
  return blame(state, pointAt(bad), owner, bad === 0);
}
