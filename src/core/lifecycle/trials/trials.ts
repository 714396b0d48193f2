import { dictGet } from '../../base/dict.js';
import type { TrialRequest } from '../../schema/events/checks.js';
import { knownFailuresIn } from '../../schema/values/base-failures.js';
import {
  type CheckDefinition,
  type CheckTerms,
  checkDigest,
  comparisonOf,
} from '../../schema/values/check-definition.js';
import { stopsChecking } from '../../schema/values/check-result.js';
import { routeOf } from '../../schema/values/route.js';
import type { State } from '../../state/model/state.js';
import { type Evidence, evidenceKey } from '../../state/model/trial.js';
import { excusesKnownFailures } from '../../state/selectors/base-check.js';
import { taskById } from '../../state/selectors/tasks.js';
import type { Decision } from '../decision.js';

export function checkTerms(state: State): CheckTerms {
  return { toolchain: state.scope.toolchain, timeoutSeconds: state.scope.settings.gateTimeoutSeconds };
}

/**
 * A pass is reused for the same tree. A failure is run again, since its cause may have been outside the tree. But
 * unattended, a proof gets one try until a person resumes the run, since retrying until it passes would prove nothing.
 */
function isReusable(state: State, check: CheckDefinition, { result, seq, onBase }: Evidence): boolean {
  if (knownFailuresIn(result).length > 0) return onBase === comparisonOf(check);
  // The verdict file is not part of the tree, and a baseline is frozen by running it.
  if ((check.kind === 'review' && check.verdictFile) || check.kind === 'baseline') return false;
  return (
    !stopsChecking(result) || (check.kind === 'proof' && routeOf(state).drivenBy === 'engine' && seq > state.resumedAt)
  );
}

/**
 * A clean trial runs every check itself. A task's clean trial is not repeated if this tree has had exactly that trial
 * (as before a waiver), or has a failure that may not be retried.
 */
function mayReuse(
  state: State,
  about: Omit<TrialRequest, 'checks'>,
  known: readonly (Evidence | undefined)[],
): boolean {
  if (!about.clean) return true;
  if (about.purpose !== 'landing') return false;
  const [first] = known;
  const isRepeat = first?.clean && first.seq > state.amendedAt && known.every((other) => other?.seq === first.seq);
  return isRepeat || known.some((evidence) => evidence && stopsChecking(evidence.result));
}

export function openTrial(
  decision: Decision,
  about: Omit<TrialRequest, 'checks'>,
  definitions: readonly CheckDefinition[],
): void {
  const { state } = decision;
  const planned = definitions.map((definition) => ({ definition, digest: checkDigest(definition, checkTerms(state)) }));
  const known = planned.map(({ definition, digest }) => {
    const evidence = dictGet(state.evidence, evidenceKey(about.subject.tree, digest));
    return evidence && isReusable(state, definition, evidence) ? evidence : undefined;
  });
  const reused = mayReuse(state, about, known) ? known : [];
  const checks = planned.map((check, place) => ({ ...check, reused: reused[place]?.seq }));
  const overrides = about.task === undefined ? undefined : taskById(state, about.task).attempt?.overrides;
  const mayBeKnown = definitions.some((definition) => 'onBase' in definition && definition.kind !== 'build');
  // The run's own trials allow only what was settled when it landed.
  const excusesKnown = mayBeKnown && (about.purpose === 'run' || excusesKnownFailures(state, overrides));
  decision.emit('checks.requested', { ...about, ...(excusesKnown && { excusesKnown }), checks });
}
