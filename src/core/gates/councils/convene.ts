// The council as a plan sees it: `h.council`.
import type { Decision } from '../../decision.js';
import { type Refusal, refuse } from '../../refusal.js';
import type { State } from '../../state.js';
import { whyNoJudge } from '../judges.js';
import type { Board } from './board.js';
import type { CouncilDecision } from './events.js';
import { openSitting } from './sit.js';
import { findSitting, lackedQuorum } from './state.js';

export const sittingFor = (name: string): string => `plan-${name}`;

/** A question that was put before is not put again, unless too few members answered it. */
export function convene(
  decision: Decision,
  name: string,
  { question, board }: { question: string; board?: Board },
): Refusal | undefined {
  const earlier = findSitting(decision.state, sittingFor(name));
  if (earlier && !lackedQuorum(earlier)) return undefined;
  const obstacle = whyNoJudge(decision.state);
  if (obstacle) {
    const hint = 'a council is agents: name one in the config or with --agent, and leave --offline out';
    return refuse('bad-input', `no council can sit, because ${obstacle}`, hint);
  }
  openSitting(decision, { sitting: sittingFor(name), question, board });
  return undefined;
}

export function councilOutcome(state: State, name: string): CouncilDecision | undefined {
  return findSitting(state, sittingFor(name))?.tally?.decision;
}
