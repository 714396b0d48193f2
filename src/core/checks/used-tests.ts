import type { State } from '../state.js';
import { matching } from '../suites/owners.js';
import type { Used } from '../suites/sharing.js';
import { allTasks } from '../tasks/select.js';
import type { Task } from '../tasks/state.js';
import { trialAt } from './trials.js';

/** The tests on which other tasks have landed since this one became ready, where it might lay claim to them too. */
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
