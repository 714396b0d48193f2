import fc from 'fast-check';
import { expect, it } from 'vitest';
import { PlanRun, type PlanWorld, planOf } from '../tests/effects/runtime/plans/rig.js';

// A generated plan is an expression. Its prompts repeat, and depend on all that the plan has seen so far.
const { expression } = fc.letrec<{ expression: string; branches: string }>((tie) => ({
  branches: fc
    .array(tie('expression'), { minLength: 2, maxLength: 3 })
    .map((all) => all.map((one) => `() => ${one}`).join()),
  expression: fc
    .oneof(
      { maxDepth: 3, depthSize: 'large' },
      fc.constantFrom(
        `h.agent('same')`,
        `h.agent('same')`,
        `h.agent('after ' + seen.length)`,
        `h.agent('doomed').catch((error) => error.stack)`,
        'h.now()',
        'h.random()',
        'h.sleep(70)',
        'hops(3)',
      ),
      tie('branches').map((all) => `h.parallel([${all}])`),
      tie('branches').map((all) => `Promise.race([${all}].map((branch) => branch()))`),
      tie('branches').map((all) => `h.pipeline([1, 2], ${all})`),
    )
    .map((code) => `see(${code})`),
}));

const source = (code: string) => `
  const seen = [];
  const hops = async (count) => (count === 0 ? seen.length : await hops(count - 1));
  async function see(promise) {
    const value = await promise;
    seen.push(JSON.stringify(value ?? null));
    h.log(seen.at(-1));
    return value;
  }
  await ${code};
  h.log('all: ' + JSON.stringify(seen));`;

const schedule = fc.array(fc.nat(), { minLength: 10, maxLength: 10 });

/** No two answers are alike, so a call that is made again cannot pass for the first. */
function worldOf(picks: number[], life: number, fails = (prompt: string) => prompt === 'doomed'): PlanWorld {
  let turns = 0;
  let answers = 0;
  return {
    pick: (count) => ((picks[turns % picks.length] ?? 0) + Math.floor(turns++ / picks.length)) % count,
    answer: (prompt) => (fails(prompt) ? new Error(`failure ${life}.${answers++}`) : `answer ${life}.${answers++}`),
  };
}

const settledCalls = (run: PlanRun, test = (_result: object) => true) =>
  run.events
    .filter(({ type, data }) => type === 'plan.settled' && test(data.result))
    .map(({ data }) => `call-${data.ordinal}`);

it('repeats no finished call and sees the same results, under any completion order and a crash at any event', async () => {
  const crashes = fc.array(fc.tuple(fc.nat(), schedule), { minLength: 2, maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(expression, schedule, crashes, async (code, picks, lives) => {
      const run = await new PlanRun(await planOf(source(code))).drive(worldOf(picks, 0));
      for (const [life, [line, nextPicks]] of lives.entries()) {
        run.crashAfter(1 + (line % run.events.length));
        const finished = settledCalls(run);
        await run.resume(worldOf(nextPicks, life + 1));

        expect(run.ending).toBe('DONE');
        expect(run.asked.filter(({ name = '' }) => finished.includes(name))).toEqual([]);
        // The last life remembers what each earlier life logged as it went.
        const { logs } = run;
        const end = logs.findIndex((log) => log.startsWith('all: '));
        expect(logs[end]).toBe(`all: ${JSON.stringify(logs.slice(0, end))}`);
      }
    }),
    { seed: 5, numRuns: 40 },
  );
});

it('finishes after any call fails for a time, and pays for no answer twice', async () => {
  await fc.assert(
    fc.asyncProperty(expression, schedule, fc.nat(5), fc.nat(), async (code, picks, unlucky, line) => {
      let calls = 0;
      const run = await new PlanRun(await planOf(source(code))).drive(worldOf(picks, 0, () => calls++ === unlucky));
      const answered = settledCalls(run, (result) => 'answer' in result);
      const { length } = run.events;
      await run.resume(worldOf(picks, 1, () => false));
      await run.crashAfter(length + (line % (run.events.length - length + 1))).resume(worldOf(picks, 2, () => false));

      expect(run.ending).toBe('DONE');
      expect(run.asked.filter(({ name = '' }) => answered.includes(name))).toEqual([]);
    }),
    { seed: 5, numRuns: 20 },
  );
});
