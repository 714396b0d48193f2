// Each assertion of the contract is fulfilled by exactly one unit.
import { dictGet } from '../../base/dict.js';
import { type Refusal, refuse } from '../../base/refusal.js';
import { didYouMean } from '../../base/spelling.js';
import { listSome } from '../../base/text.js';
import type { Assertion } from '../../schema/values/assertion.js';
import type { TaskDefinition } from '../../schema/values/task-definition.js';
import type { State } from '../../state/model/state.js';

export function assertionsOf(state: State): readonly Assertion[] {
  return state.scope.plan?.assertions ?? [];
}

export function fulfillerOf(state: State, assertion: string): string | undefined {
  return dictGet(state.workflows.fulfillers, assertion);
}

/** Returns a function that says what is wrong with a unit's `fulfills`, given the units that it has seen before. */
export function fulfilmentChecker(state: State): (unit: TaskDefinition) => Refusal | undefined {
  const contract = state.scope.files.contract?.path;
  const known = new Set(assertionsOf(state).map(({ id }) => id));
  const fulfillers = new Map<string, string>();
  return ({ id, fulfills = [], proof = [], tests = [] }) => {
    if (contract === undefined) return undefined;
    for (const assertion of fulfills) {
      const claim = `unit "${id}" fulfills ${assertion}`;
      const rival = fulfillers.get(assertion) ?? fulfillerOf(state, assertion);
      if (!known.has(assertion)) {
        const hint = didYouMean(assertion, known, 'state it there, in a heading like "### VAL-AUTH-001: title"');
        return refuse('bad-input', `${claim}, which ${contract} does not have`, hint);
      }
      if (rival) return refuse('bad-input', `${claim}, and so does "${rival}"`, 'let exactly one unit claim it');
      if (proof.length + tests.length === 0) {
        return refuse('bad-input', `${claim}, but has no proof`, 'add a proof that fails until the assertion holds');
      }
      fulfillers.set(assertion, id);
    }
    return undefined;
  };
}

/** Only known once the plan has opened its last mission. */
export function findUnfulfilled(state: State): Refusal | undefined {
  const unclaimed = assertionsOf(state).filter(({ id }) => fulfillerOf(state, id) === undefined);
  const [first] = unclaimed;
  if (!first) return undefined;
  return refuse(
    'bad-input',
    `no unit fulfills ${listSome(unclaimed.map(({ id }) => id))} (${state.scope.files.contract?.path}:${first.line})`,
    `add fulfills: ["${first.id}"] to the unit whose proofs show it, or take it out of the contract`,
  );
}
