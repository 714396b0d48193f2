import { expect, it } from 'vitest';
import type { Effect } from '../../../../src/core/engine/effect-input.js';
import type { Listener, Listeners } from '../../../../src/core/schema/values/sharing.js';
import { pendingEffects } from '../../../../src/core/state/selectors/effects.js';
import { dag, failed, given, outcomeOf, type Story, type World } from '../../../support/story.js';

const FIXED: Listener = { port: 3000, ephemeral: false };
const picked = (port: number): Listener => ({ port, ephemeral: true });
const FAILS: World = { check: ({ kind }) => (kind === 'test' ? failed() : undefined) };

const startable = (run: Story, kind = 'checks') =>
  pendingEffects(run.state).filter(({ request, owner }) => request.kind === kind && owner === undefined);
const claimAll = (run: Story, kind = 'checks') => startable(run, kind).map(({ id }) => run.claim(id));

function finish(run: Story, effect: Effect | undefined, listeners?: Listeners, world?: World) {
  const { type, data } = outcomeOf(effect as Effect, world);
  run.do(type, { ...data, listeners } as never);
}

/** The trials of a, b and c are under way. The agent of `slow` has not started. */
function sideBySide(config = {}) {
  const run = given(dag({ a: [], b: [], c: [], slow: [] }), { kind: 'dag', options: { concurrency: 4 }, config });
  run.settle({ holds: (input) => input.kind === 'checks' || input.task === 'slow' });
  return { run, trials: claimAll(run) };
}

const setAside = (run: Story) => run.dataOf('effect.deferred').map(({ task }) => task);

it("does not count a pass beside another tree's server, and then checks one tree at a time", () => {
  const { run, trials } = sideBySide();
  finish(run, trials[1], { own: [], others: [FIXED] });
  finish(run, trials[2], { own: [], others: [FIXED] });
  expect([run.dataOf('checks.finished'), startable(run)]).toEqual([[], []]);

  finish(run, trials[0], { own: [FIXED], others: [] });
  const [again, ...beside] = claimAll(run);
  expect([again?.input.task, beside]).toEqual(['b', []]);
  finish(run, again, { own: [FIXED], others: [] }, FAILS);
  expect(run.state.sharing?.serial).toBe('the checks listen on a fixed port, 3000');
  expect(run.settle().task('b').attempts).toBe(2);
});

it('runs a trial again alone if its evidence is only tests that the base passes', () => {
  const { run, trials } = sideBySide();
  const findings = [{ rule: 'passed-on-base', severity: 'note' as const, message: '' }];
  const world: World = { check: () => ({ status: 'passed', summary: '', findings }) };
  finish(run, trials[0], undefined, world);
  expect([setAside(run), run.dataOf('effect.withdrawn')]).toEqual([['a'], []]);
  for (const trial of trials.slice(1)) finish(run, trial);
  finish(run, claimAll(run)[0], undefined, world);
  expect([run.settle().task('a').attempts, run.state.sharing?.serial]).toEqual([1, undefined]);
});

it.each([
  ['passes', {}, 1, 'checks that failed beside other programs passed alone'],
  ['fails', FAILS, 2, undefined],
])('blames no agent until a failure is tried alone, where it %s', (_how, world, calls, serial) => {
  const { run, trials } = sideBySide();
  finish(run, trials[0], undefined, FAILS);
  // What is stacked on it would fail too.
  expect(run.dataOf('effect.withdrawn').map(({ task }) => task)).toEqual(['b', 'c']);
  finish(run, claimAll(run)[0], undefined, world);
  expect(
    run
      .settle()
      .dataOf('agent.finished')
      .filter(({ task }) => task === 'a'),
  ).toHaveLength(calls);
  expect([setAside(run), run.state.sharing?.serial]).toEqual([['a'], serial]);
});

it('stays parallel with ports that the kernel picks, unless the project names one', () => {
  const { run, trials } = sideBySide();
  finish(run, trials[0], { own: [picked(40001)], others: [] });
  finish(run, trials[1], { own: [picked(40003)], others: [picked(40005)] });
  finish(run, trials[2], { own: [], others: [{ ...picked(50051), named: 'project' }] });
  expect([setAside(run), run.state.sharing?.serial]).toEqual([['c'], undefined]);
});

it('waits for an agent that holds a port, until the suite is seen to do without it', () => {
  const { run, trials } = sideBySide();
  const [agent] = claimAll(run, 'agent');
  const beside = { own: [], others: [FIXED] };
  finish(run, trials[0], beside);
  for (const trial of trials.slice(1)) finish(run, trial);
  finish(run, claimAll(run)[0], beside);
  expect(startable(run)).toEqual([]);

  run.do('finishAgent', outcomeOf(agent as Effect).data as never);
  finish(run, claimAll(run)[0], { own: [], others: [] });
  run.settle({ holds: ({ kind }) => kind === 'checks' });
  finish(run, claimAll(run)[0], beside);
  expect([setAside(run), run.state.sharing?.serial]).toEqual([['a', 'a'], undefined]);
});

it.each([
  [{}, ['a'], true],
  [{ checkConcurrency: 3 }, [], false],
])('takes turns where ports cannot be seen, given %j', (config, repeated, isSerial) => {
  const { run, trials } = sideBySide(config);
  finish(run, trials[0], 'unseen');
  for (const trial of trials.slice(1)) finish(run, trial);
  for (const trial of claimAll(run)) finish(run, trial, 'unseen');
  expect([setAside(run), run.state.sharing?.serial !== undefined]).toEqual([repeated, isSerial]);
});
