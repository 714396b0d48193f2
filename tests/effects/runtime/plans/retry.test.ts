import { describe, expect, it } from 'vitest';
import { play } from './rig.js';

const failing = (...prompts: string[]) => ({
  answer: (prompt: string) => (prompts.includes(prompt) ? new Error('it crashed') : `re: ${prompt}`),
});

describe('resuming a plan that failed', () => {
  it.each(['h.parallel(calls)', 'Promise.all(calls.map((call) => call()))'])(
    'makes one call when the fourth of 100 failed in %s',
    async (all) => {
      const run = await play(
        `const calls = Array.from({ length: 100 }, (_, n) => () => h.agent('call ' + (n + 1)));
         h.log((await ${all})[3]);`,
        failing('call 4'),
      );
      expect([run.ending, run.asked.length]).toEqual(['FAILED: h.agent failed: it crashed (plan.ts:2)', 100]);
      await run.resume();
      expect([run.ending, run.prompts.slice(100), run.logs]).toEqual(['DONE', ['call 4'], ['re: call 4']]);
    },
  );

  it('keeps a failure that the plan dealt with, and what it paid for after the fatal one', async () => {
    const run = await play(
      `const first = await h.agent('optional').catch(() => 'fallback');
       try { await h.agent('needed after ' + first); } catch (cause) { h.log('oh no'); throw new Error('no', { cause }); }
       finally { await h.agent('tidy up'); }`,
      failing('optional', 'needed after fallback'),
    );
    await run.resume();
    expect([run.ending, run.prompts.slice(3)]).toEqual(['DONE', ['needed after fallback']]);
  });

  it('tries the last failures again when the plan threw an error of its own over them', async () => {
    const run = await play(
      `const results = await Promise.allSettled(['a', 'b', 'c'].map(h.agent));
       if (results.some(({ status }) => status === 'rejected')) throw new Error('some failed');`,
      failing('a', 'c'),
    );
    await run.resume(failing('c'));
    await run.resume();
    expect([run.ending, run.prompts.slice(3)]).toEqual(['DONE', ['a', 'c', 'c']]);
  });

  it('asks nobody when the plan throws for a reason of its own', async () => {
    const run = await play(`await h.agent('a');\nthrow new Error('no')`);
    await run.resume();
    expect([run.ending, run.prompts]).toEqual(['FAILED: the plan threw Error: no (plan.ts:3)', ['a']]);
  });

  it.each(['', `.catch(() => h.log('caught'))`])(
    'goes on after a rejected unit is approved after all %s',
    async (handler) => {
      const run = await play(
        `await h.agent('before');
       await h.mission({ units: [{ id: 'risky', tier: 'T4', proof: ['true'] }] })${handler};
       await h.agent('after');`,
        {},
        { options: { offline: true } },
      );
      const subject = { subject: 'risky' };
      await run.drive({}, { type: 'reject', data: subject });
      expect(run.ending).toMatch(/^FAILED: .*risky/);
      await run.drive({}, { type: 'propose', data: subject }, { type: 'approve', data: subject });
      await run.resume();
      expect([run.ending, run.prompts]).toEqual(['DONE', ['before', 'after']]);
    },
  );

  it('convenes a council again if too few members answered', async () => {
    const run = await play(`if ((await h.council('go?')) !== 'GO') throw new Error('no go')`);
    expect(run.ending).toMatch(/no go/);
    const scores = { feasibility: 9, revenue: 9, customerExperience: 9, timeToMarket: 9, risk: 9 };
    await run.resume({ agent: () => ({ value: { scores, rationale: 'fine' } }) });
    expect(run.ending).toBe('DONE');
  });
});
