import { expect, it } from 'vitest';
import { calls, unattended } from '../../support/stories.js';
import { scopeOf, type World } from '../../support/story.js';

const RESET = 5_000_000;
const AGENTS = { default: { command: ['one'], fallback: 'spare' }, spare: { command: ['two'] } };
const start = () =>
  unattended({ a: [], b: ['a'], c: { dependsOn: ['b'], tier: 'T4' } }, { config: { agents: AGENTS } });
const limited = (resets: Record<string, number>): World => ({
  agent: ({ agent: { name } }) =>
    resets[name]
      ? {
          usage: { usd: 0, tokens: 0 },
          work: undefined,
          failure: { kind: 'limit', message: 'usage limit', resetsAt: resets[name] },
        }
      : { session: { id: name } },
});
const who = (run: ReturnType<typeof start>) => calls(run).map(({ task, agent }) => `${task} ${agent.name}`);

it('hands calls to the fallback at a limit, using no attempt, and back at the reset', () => {
  const run = start().settle(limited({ default: RESET }));
  run.now = RESET;
  run.approve('c').settle();
  expect(who(run)).toEqual(['a default', 'a spare', 'b spare', 'c default']);
  expect(run.report().tasks.map(({ attempts }) => attempts)).toEqual([1, 1, 1]);
});

it('waits for the earlier reset when both are at a limit', () => {
  const run = start().settle(limited({ default: RESET, spare: 2 * RESET }));
  expect(who(run)).toEqual(['a default', 'a spare']);
  run.now = RESET;
  expect(who(run.settle())[2]).toBe('a default');
});

it("never resumes one agent's conversation with the other", () => {
  const run = start();
  let isRed = true;
  run.settle({
    ...limited({ default: RESET }),
    check({ kind }, { task }) {
      if (kind !== 'test' || task !== 'a' || !isRed) return undefined;
      [isRed, run.now] = [false, RESET];
      return { status: 'failed', summary: 'red' };
    },
    holds: (input) => input.kind === 'agent' && input.attempt === 2,
  });
  expect(run.task('a').carry?.session?.id).toBe('spare');
  expect(calls(run.settle())[2]).toMatchObject({ agent: { name: 'default' }, attempt: 2, session: undefined });
});

it('refuses a fallback that does not exist', () => {
  expect(() => scopeOf({ agents: { default: { command: ['one'], fallback: 'spar' } } })).toThrow(
    /no other agent "spar"/,
  );
});
