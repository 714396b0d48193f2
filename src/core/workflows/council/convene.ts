// The council as a plan sees it: `h.council`.

import { type Refusal, refuse } from '../../base/refusal.js';
import type { Decision } from '../../lifecycle/decision.js';
import type { CouncilDecision } from '../../schema/events/council.js';
import type { Board } from '../../schema/values/board.js';
import { findCouncilSession, lackedQuorum } from '../../state/model/council.js';
import type { State } from '../../state/model/state.js';
import { whyNoJudge } from '../judges/judges.js';
import { openCouncilSession } from './session.js';

export const boardForSession = (name: string): string => `plan-${name}`;

/** The same question is not asked twice, unless too few members answered it. */
export function convene(
  decision: Decision,
  name: string,
  { question, board }: { question: string; board?: Board },
): Refusal | undefined {
  const earlier = findCouncilSession(decision.state, boardForSession(name));
  if (earlier && !lackedQuorum(earlier)) return undefined;
  const obstacle = whyNoJudge(decision.state);
  if (obstacle) {
    const hint = 'a council is agents: name one in the config or with --agent, and leave --offline out';
    return refuse('bad-input', `no council can sit, because ${obstacle}`, hint);
  }
  openCouncilSession(decision, { sitting: boardForSession(name), question, board });
  return undefined;
}

export function councilOutcome(state: State, name: string): CouncilDecision | undefined {
  return findCouncilSession(state, boardForSession(name))?.tally?.decision;
}
