import fc from 'fast-check';
import { expect, it } from 'vitest';
import { questionsOf } from '../src/core/lifecycle/approvals/decide.js';
import type { TaskDefinition } from '../src/core/schema/values/task-definition.js';
import { pendingEffects } from '../src/core/state/selectors/effects.js';
import { isStopped } from '../src/core/state/selectors/run-status.js';
import { allTasks } from '../src/core/state/selectors/tasks.js';
import {
  amend,
  ballot,
  call,
  dagRun,
  endPlan,
  failing,
  judges,
  NO_JSON,
  PASS,
  planRun,
  rejection,
} from '../tests/core/workflows/world.js';
import { outcomeOf, type Story, type World } from '../tests/support/story.js';

const tier = fc.constantFrom(undefined, 'T1', 'T3', 'T4');
const traits = fc.record({ tier, markers: fc.constantFrom(undefined, undefined, ['legal'], ['security'], ['docs']) });
const units = fc.array(fc.tuple(traits, fc.boolean()), { minLength: 1, maxLength: 3 }).map((all) =>
  all.map(([fields, followsLast], place) => ({
    ...fields,
    id: `u${place}`,
    prompt: 'do it',
    proof: [`prove ${place}`],
    dependsOn: followsLast && place > 0 ? [`u${place - 1}`] : [],
  })),
);
type Units = { id: string }[];

const asDag = (tasks: Units, setting: object) =>
  dagRun(Object.fromEntries(tasks.map((task) => [task.id, task])), setting);

function rule(run: Story, type: 'approve' | 'reject' | 'propose', pick = 0) {
  const questions = questionsOf(run.state);
  const subject = questions[pick % questions.length]?.subject;
  if (subject !== undefined) run.try({ type, data: { subject } });
}

it('--coordinated changes no outcome, whatever happens to its lenses', () => {
  const usage = { usd: 1, tokens: 1 };
  const lens = fc.constantFrom(
    { value: { findings: [{ severity: 'critical', message: 'stop everything' }] } },
    NO_JSON,
    ...(['crashed', 'credentials', 'unavailable', 'limit'] as const).map((kind) => ({
      failure: { kind, message: kind },
    })),
  );
  const scenario = fc.record({
    units,
    isPlan: fc.boolean(),
    lens,
    inspectionThrows: fc.boolean(),
    scrutiny: fc.constantFrom(PASS, PASS, PASS, rejection('no'), NO_JSON),
    broken: fc.constantFrom('nothing', 'nothing', 'nothing', 'prove 1'),
    usd: fc.constantFrom(undefined, 1, 3, 5, 8),
    confirmed: fc.boolean(),
    rulings: fc.array(fc.constantFrom('approve', 'approve', 'approve', 'reject', 'propose'), {
      minLength: 2,
      maxLength: 4,
    }),
  });
  let lensesAsked = 0;

  const property = fc.property(
    scenario,
    ({ units, isPlan, lens, inspectionThrows, scrutiny, broken, usd, confirmed, rulings }) => {
      const why = { code: 'environment', message: 'it threw', hint: '' } as const;
      const world: World = {
        ...judges({ builder: { usage }, scrutiny, lens: { ...lens, usage } }),
        check: failing(broken),
        other: ({ id, epoch, input }) =>
          inspectionThrows && input.kind === 'inspection'
            ? { type: 'failEffect', data: { effect: id, epoch, why } }
            : undefined,
      };
      const history = (coordinated: boolean) => {
        const config = { budget: { usd }, verification: { loop: { maxAttempts: 1 } }, validator: { maxFixRounds: 1 } };
        const setting = { config, options: { coordinated, confirmed } };
        const run = isPlan ? call(planRun(setting), 'mission', { units }) : asDag(units, setting);
        const outcomes = [undefined, ...rulings].map((type) => {
          if (type) rule(run, type);
          run.settle(world);
          if (isPlan && run.state.workflows.openMissions.length === 0) endPlan(run).settle(world);
          const {
            stateHash,
            approvals,
            gates,
            run: { reason },
          } = run.report();
          return { stateHash, approvals, gates, reason };
        });
        lensesAsked += run.dataOf('review.widened').length;
        return outcomes;
      };
      expect(history(true)).toEqual(history(false));
    },
  );
  fc.assert(property, { seed: 5, numRuns: 40 });
  expect(lensesAsked).toBeGreaterThan(10);
});

/** Reads the journal as an auditor would, with none of the engine's own indexes. */
function unapprovedStarts({ entries }: Story) {
  const definitions = new Map<string, TaskDefinition>();
  const approved = new Set<string>();
  let defaultTier = '';
  let awaitsCouncil = false;
  return entries.filter((entry) => {
    if (entry.type === 'run.started') awaitsCouncil = entry.data.options.council;
    if (entry.type === 'run.started' || entry.type === 'scope.amended')
      defaultTier = entry.data.scope.settings.defaultTier;
    if (entry.type === 'tasks.declared') for (const task of entry.data.tasks) definitions.set(task.id, task);
    if (entry.type === 'task.amended') definitions.set(entry.data.task, entry.data.definition);
    if (entry.type === 'council.decided' && entry.data.sitting === 'run' && (entry.data.tally.score ?? 0) >= 7)
      awaitsCouncil = false;
    if (entry.type === 'approval.granted') {
      const { task = '', gate, by } = entry.data;
      if (gate === 'council') awaitsCouncil = false;
      approved.add(JSON.stringify([by, definitions.get(task)]));
    }
    if (entry.type !== 'attempt.started') return false;
    const task = definitions.get(entry.data.task);
    const has = (by: string) => approved.has(JSON.stringify([by, task]));
    const isMarked = task?.markers?.some((marker) => marker === 'legal' || marker === 'security');
    const level = isMarked ? 'T4' : (task?.tier ?? defaultTier);
    return awaitsCouncil || (level === 'T4' && !has('tester')) || (level === 'T3' && !has('tester') && !has('council'));
  });
}

it('no parked work starts unapproved, whatever people and councils do meanwhile', () => {
  const pick = fc.nat(5);
  const move = fc.oneof(
    {
      weight: 8,
      arbitrary: fc.record({
        is: fc.constant('effect'),
        pick,
        score: fc.constantFrom(9, 9, 9, 6, 0),
        passes: fc.boolean(),
      }),
    },
    { weight: 2, arbitrary: fc.record({ is: fc.constantFrom('approve', 'approve', 'reject', 'propose'), pick }) },
    fc.record({ is: fc.constant('edit'), pick, traits, prompt: fc.constantFrom('do it', 'do more') }),
    fc.record({ is: fc.constant('retier'), defaultTier: fc.constantFrom('T1', 'T3', 'T4') }),
    fc.record({
      is: fc.constant('resume'),
      options: fc.record({ confirmed: fc.boolean(), offline: fc.boolean(), council: fc.constant(false) }),
    }),
  );
  const moves = fc.array(move, { minLength: 15, maxLength: 30 });
  let starts = 0;

  const property = fc.property(
    units,
    fc.constantFrom('T1', 'T3'),
    fc.boolean(),
    moves,
    (tasks, defaultTier, council, moves) => {
      const run = asDag(tasks, { config: { defaultTier }, options: { council, concurrency: 2 } });
      for (const move of moves) {
        const isLanding = pendingEffects(run.state).some(({ request }) => request.kind === 'landing');
        const canAmend = !isLanding && run.state.outcome?.status !== 'DONE';
        if (move.is === 'effect') {
          const pending = isStopped(run.state) ? [] : pendingEffects(run.state);
          const next = pending[move.pick % pending.length];
          const world = {
            ...judges({ council: ballot(move.score) }),
            check: move.passes ? undefined : failing('prove 0'),
          };
          if (next) run.try(outcomeOf(run.claim(next.id), world));
        } else if (move.is === 'edit') {
          const definitions = allTasks(run.state).map(({ definition }) => definition);
          const edited = { ...definitions[move.pick % definitions.length], ...move.traits, prompt: move.prompt };
          if (canAmend) amend(run, {}, [edited as TaskDefinition]);
        } else if (move.is === 'retier') {
          if (canAmend) amend(run, { defaultTier: move.defaultTier });
        } else if (move.is === 'resume') {
          run.resume(move.options);
        } else {
          rule(run, move.is, move.pick);
        }
      }
      starts += run.dataOf('attempt.started').length;
      expect(unapprovedStarts(run)).toEqual([]);
    },
  );
  fc.assert(property, { seed: 5, numRuns: 80 });
  expect(starts).toBeGreaterThan(60);
});
