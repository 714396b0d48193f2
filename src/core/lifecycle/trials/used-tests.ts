import { matching } from '../../analysis/paths/owners.js';
import type { Used } from '../../analysis/suites/sharing.js';
import type { State } from '../../state/model/state.js';
import type { Task } from '../../state/model/task.js';
import { allTasks } from '../../state/selectors/tasks.js';
import { trialAt } from '../../state/selectors/trials.js';

/** The tests that other tasks used as evidence since this one became ready, if this task might use them too. */
export function usedTests(state: State, task: Task): Used {
  const own = task.definition.tests ?? [];
  const isOwn = matching(own);
  return allTasks(state).flatMap(({ slot, definition, landed, landedBefore }) => {
    const landing = landed ?? landedBefore;
    if (slot === task.slot || !landing || landing.seq <= (task.readyAt ?? 0)) return [];
    const { checks, evidence } = trialAt(state, landing.trial);
    const place = checks.findIndex((check) => check.definition.kind === 'fail-to-pass');
    const tests = evidence[place]?.result.tests ?? [];
    const overlaps = tests.some(({ file }) => own.length === 0 || isOwn(file));
    return overlaps ? [{ tests, named: Boolean(definition.tests?.length) }] : [];
  });
}
