import { PASSED_ON_BASE } from '../../analysis/suites/fail-to-pass.js';
import { digestOf } from '../../base/digest.js';
import { listSome } from '../../base/text.js';
import type { CheckRun } from '../../schema/events/checks.js';
import { stopsChecking } from '../../schema/values/check-result.js';
import type { Listener, Listeners, Sharing } from '../../schema/values/sharing.js';
import type { PendingEffect } from '../../state/model/effect.js';
import type { State } from '../../state/model/state.js';
import { trialAt } from '../../state/selectors/trials.js';
import type { Decision } from '../decision.js';

const NOTHING_KNOWN: Sharing = { chosen: [], unused: [] };
const PORTS_KEPT = 32;
/** A port that is still taken when nothing else of this run is under way is another run's. */
const OTHER_RUN_WAIT_MS = 5000;
const OTHER_RUN_TRIES = 6;

/** These read the tree, and run none of it. */
const isStatic = ({ kind }: CheckRun): boolean => kind === 'review' || kind === 'fit';

const hasFinding = ({ result }: CheckRun, name: string): boolean =>
  result.findings?.some(({ rule }) => rule === name) ?? false;

function hasFailed(runs: readonly CheckRun[]): boolean {
  return runs.some(
    (run) => run.result.status === 'failed' && !isStatic(run) && (stopsChecking(run.result) || run.kind === 'test'),
  );
}

/** Whether the trial may have asked for this port too. A port that the kernel picked is never shared. */
function mayBeShared({ port, ephemeral, named }: Listener, known: Sharing, runs: readonly CheckRun[]): boolean {
  if (named === 'change') return true;
  // A task's own proof may need a port that the suite does not.
  if (known.unused.includes(port) && !runs.some(({ kind }) => kind === 'proof')) return false;
  return !ephemeral || named === 'project' || (known.recurring?.includes(port) ?? true);
}

function isKnownToUse({ port, named }: Listener, known: Sharing): boolean {
  return named === 'change' || known.chosen.includes(port) || (known.recurring?.includes(port) ?? false);
}

/** Where ports cannot be seen, only the user can say that suites may run side by side. */
function isBlind(state: State, listeners: Listeners | undefined): boolean {
  return listeners === 'unseen' && state.scope.settings.checkConcurrency === undefined;
}

export interface TrialOutcome {
  readonly runs: readonly CheckRun[];
  readonly listeners?: Listeners;
  readonly worker?: string;
}

/**
 * A result counts only if none of our other programs can have affected it. It is discarded if another program listened
 * on a port that may be shared, or if it rests on a failure that happened while another trial ran. The trial then runs
 * again, alone. Returns whether it was discarded.
 */
export function setAsideIfDisturbed(
  decision: Decision,
  pending: PendingEffect,
  { runs, listeners }: TrialOutcome,
): boolean {
  const { state } = decision;
  const others = typeof listeners === 'object' ? listeners.others : [];
  const known = state.sharing ?? NOTHING_KNOWN;
  // Another run's agent may hold a port of its own for hours.
  const hasWaited = pending.alone?.withoutAgents && (pending.deferred?.times ?? 0) >= OTHER_RUN_TRIES;
  const ports = others
    .filter((listener) => (hasWaited ? isKnownToUse(listener, known) : mayBeShared(listener, known, runs)))
    .map(({ port }) => port);
  const failed = hasFailed(runs);
  // Work that is checked unmerged has already failed alone. This only asks whether the merge is to blame.
  const isUnmerged = trialAt(state, pending.id).purpose === 'unmerged';
  const mustRecur = !isUnmerged && (failed || runs.some((run) => hasFinding(run, PASSED_ON_BASE)));
  const isDoubtful = pending.overlapped && !pending.alone && (mustRecur || isBlind(state, listeners));
  if (ports.length === 0 && !isDoubtful) return false;

  const cause =
    ports.length > 0
      ? `another check or agent listened on port ${listSome(ports.map(String))}`
      : `they ${failed ? 'failed' : 'ran'} beside the checks of another tree`;
  decision.emit('effect.deferred', {
    effect: pending.id,
    task: pending.request.task,
    until: pending.alone?.withoutAgents ? decision.at + OTHER_RUN_WAIT_MS : 0,
    reason: `the checks run again alone, because ${cause}`,
    // Agents take long, so they are waited for only if no other check can have held the port.
    alone: { withoutAgents: pending.alone !== undefined || !pending.overlapped, ports, failed },
  });
  return true;
}

function reasonForTurns(
  state: State,
  { alone }: PendingEffect,
  { runs, listeners, worker }: TrialOutcome,
): string | undefined {
  if (isBlind(state, listeners)) return 'the ports that programs listen on cannot be seen on this system';
  // Workers may each have a machine to themselves, so there only a clash counts.
  const wanted = [...(alone?.ports ?? []), ...((!worker && state.sharing?.chosen) || [])];
  const fixed = typeof listeners === 'object' ? listeners.own.find(({ port }) => wanted.includes(port)) : undefined;
  if (fixed) return `the checks listen on a fixed port, ${fixed.port}`;
  const passed = !hasFailed(runs) && runs.every(({ result }) => result.status !== 'errored');
  return alone?.failed && passed ? 'checks that failed beside other programs passed alone' : undefined;
}

const isFlakySuite = (run: CheckRun): boolean => run.kind === 'test' && hasFinding(run, 'flaky');

/** What the run has learnt about sharing from this trial, if anything is new. */
export function learnFrom(state: State, pending: PendingEffect, outcome: TrialOutcome): Sharing | undefined {
  const known = state.sharing ?? NOTHING_KNOWN;
  const own = typeof outcome.listeners === 'object' ? outcome.listeners.own : undefined;
  const portsOf = (ephemeral: boolean): number[] =>
    (own ?? []).filter((listener) => listener.ephemeral === ephemeral).map(({ port }) => port);
  const isOwn = (port: number): boolean => own?.some((listener) => listener.port === port) ?? false;
  const latest = (ports: readonly number[]): number[] => [...new Set(ports)].slice(-PORTS_KEPT);
  const ranSuite = own && outcome.runs.some(({ kind, result }) => kind === 'test' && result.status === 'passed');

  const learnt: Sharing = {
    serial: known.serial ?? reasonForTurns(state, pending, outcome),
    ...((known.flaked || outcome.runs.some(isFlakySuite)) && { flaked: true }),
    chosen: latest([...known.chosen, ...portsOf(false)]),
    recurring: ranSuite ? latest(known.recurring?.filter(isOwn) ?? portsOf(true)) : known.recurring,
    unused: latest([...known.unused, ...(ranSuite ? (pending.alone?.ports ?? []) : [])].filter((port) => !isOwn(port))),
  };
  return digestOf(learnt) === digestOf(known) ? undefined : learnt;
}
