import { beginDryRun, PLACEHOLDER } from '../../../../core/engine/dry-run.js';
import type { PlanEnding } from '../../../../core/schema/commands/plans.js';
import type { TaskDefinition } from '../../../../core/schema/values/task-definition.js';
import type { State } from '../../../../core/state/model/state.js';
import { allTasks } from '../../../../core/state/selectors/tasks.js';
import { assertionsOf, findUnfulfilled, fulfillerOf } from '../../../../core/workflows/missions/coverage.js';
import { malformed } from '../../../../core/workflows/plans/faults.js';
import type { Delivery, Host } from '../../../runtime/plans/host/protocol.js';
import { unlessRefused } from '../../../system/refused.js';

/** What a plan does, as far as that can be known without calling an agent. */
export interface Forecast {
  readonly title?: string;
  readonly units: readonly TaskDefinition[];
  /** The calls other than `h.log`, in order. */
  readonly calls: readonly { readonly hook: string; readonly place?: string }[];
  /** The plan was followed to its end. */
  readonly isComplete: boolean;
  readonly warnings: readonly string[];
}

// The dry run of a plan that polls would otherwise never end.
const MAX_TURNS = 100;
const MAX_CALLS = 2000;

/** A misspelt name is a bug in the plan, whatever the agents answer. */
const TYPO = /^the plan (threw (?:ReferenceError: |TypeError: .* is not (?:a function|iterable)).*)/s;

/** Returns warnings. `isGuessed` means that a real run may take another path than this one did. */
function judgeEnding(state: State, script: string, name: string, ending: PlanEnding, isGuessed: boolean): string[] {
  if (ending.failure) {
    const slip = TYPO.exec(ending.failure.message)?.[1];
    if (slip) unlessRefused(malformed(name, `${slip} in its rehearsal`, 'mend that line'));
    return isGuessed ? [] : [`in a rehearsal, ${ending.failure.message}`];
  }
  const unclaimed = findUnfulfilled(state);
  const text = script.toUpperCase();
  const isNeverNamed = assertionsOf(state).some(({ id }) => !fulfillerOf(state, id) && !text.includes(id));
  if (!isGuessed || isNeverNamed) unlessRefused(unclaimed);
  return unclaimed ? [`in a rehearsal, ${unclaimed.message}`] : [];
}

/** Runs the plan against made-up results, and refuses it for any fault that does not depend on a real answer. */
export async function preflight(
  host: Host,
  name: string,
  script: string,
  start: State,
  now: number,
): Promise<Forecast> {
  const dryRun = beginDryRun(start, now);
  const calls: Forecast['calls'][number][] = [];
  let ordinal = 0;
  let turn = await host.ask({
    open: { name, script, recorded: [], results: [], wasRetried: false, placeholder: PLACEHOLDER },
  });
  const { title } = turn;
  const forecast = (isComplete: boolean, warnings: string[] = []): Forecast => {
    const units = allTasks(dryRun.state).map((task) => task.definition);
    return { title, units, calls, isComplete, warnings };
  };

  for (let turns = 0; turns < MAX_TURNS && !turn.readPlaceholder; turns++) {
    unlessRefused(turn.fault);
    const deliver: Delivery[] = [];
    for (const call of turn.calls) {
      const pretence = ++ordinal > MAX_CALLS ? ({ is: 'unknown' } as const) : dryRun.pretend(call);
      if (pretence.is === 'unknown') return forecast(false);
      if (pretence.is === 'refused') unlessRefused(pretence.refusal);
      if (pretence.is === 'settled') deliver.push({ ordinal, value: pretence.value });
      if (call.hook !== 'log') calls.push({ hook: call.hook, place: call.place });
    }
    if (turn.ending) {
      const isGuessed = calls.some(({ hook }) => hook !== 'mission' && hook !== 'phase');
      return forecast(true, judgeEnding(dryRun.state, script, name, turn.ending, isGuessed));
    }
    if (deliver.length === 0) break;
    turn = await host.ask({ deliver });
  }
  return forecast(false);
}
