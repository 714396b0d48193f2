import { describe, expect, it } from 'vitest';
import { bundle, PlanRun, play } from './rig.js';

const newestFirst = { pick: (count: number) => Math.max(0, count - 2) };

describe('the hooks', () => {
  it('asks an agent in either form, and gives text or a structured answer', async () => {
    const run = await play(
      `h.log(await h.agent('one'));
       h.log(await h.agent({ prompt: 'two', profile: 'default' }));
       const list = await h.agent('three', { schema: { type: 'array' } });
       h.log(list instanceof Array, list);`,
      { answer: (prompt) => (prompt === 'three' ? [1, 2] : `${prompt}!\n`) },
    );
    expect([run.ending, run.logs]).toEqual(['DONE', ['one!', 'two!', 'true [1,2]']]);
  });

  it('logs what JSON cannot hold', async () => {
    const run = await play(
      `const twice = {}, ring = { map: new Map() };
       ring.map.set(1n, ring);
       console.table([ring, twice, twice, new Set([new Error('why')])]);`,
    );
    expect(run.logs).toEqual(['[{"map":[["1","[circular]"]]},{},{},["Error: why"]]']);
  });

  it('keeps equal prompts apart in the cache', async () => {
    const run = await play(`await h.parallel(['a', 'b', 'a'].map((prompt) => () => h.agent(prompt)))`);
    expect(run.asked.map(({ prompt, sample }) => prompt + sample)).toEqual(['a0', 'b0', 'a1']);
  });

  it('gives parallel results in input order, within the concurrency', async () => {
    const body = `h.log(await h.parallel([1, 2, 3].map((n) => () => h.agent('p' + n))))`;
    const run = await play(body, newestFirst, { options: { concurrency: 2 } });
    expect([run.prompts, run.logs]).toEqual([['p2', 'p3', 'p1'], ['["re: p1","re: p2","re: p3"]']]);
  });

  it('has no barrier between the stages of a pipeline', async () => {
    const run = await play(
      `h.log(await h.pipeline(['a', 'b'],
         async (item) => { await h.sleep(item === 'a' ? 5000 : 1); return item + 1; },
         (previous, item, index) => h.agent([previous, item, index].join())))`,
    );
    expect([run.prompts, run.logs]).toEqual([['b1,b,1', 'a1,a,0'], ['["re: a1,a,0","re: b1,b,1"]']]);
  });

  it('fills a swarm template with items as they are', async () => {
    const run = await play(
      `await h.swarm({ promptTemplate: '{{item}} and {{ item }}', items: ['$& {{item}}', { n: 1 }] });
       await h.swarm({ promptTemplate: 'file {{item.path}}', items: new Set([{ path: 'a.ts' }]) });
       h.log(await h.swarm({ promptTemplate: '{{item}}', items: [] }));`,
    );
    expect(run.prompts).toEqual(['$& {{item}} and $& {{item}}', '{"n":1} and {"n":1}', 'file a.ts']);
    expect(run.logs).toEqual(['[]']);
  });

  it('gives a clock that a sleep moves on, and dates made from it', async () => {
    const run = await play(
      `const before = await h.now();
       await h.sleep(60_000);
       console.log(new Date((await h.now()) - before).toISOString());
       const [a, b] = await Promise.all([h.random(), h.random()]);
       h.log(a !== b && a >= 0 && a < 1, await h.phase('last', () => 7));`,
    );
    expect(run.logs).toEqual(['1970-01-01T00:01:00.000Z', 'true 7']);
  });

  it('does not wait for the losers of a race', async () => {
    const run = await play(
      `h.log(await Promise.race([h.agent('quick'), h.agent('slow'), h.sleep(1e9)]))`,
      {},
      { options: { concurrency: 1 } },
    );
    expect([run.ending, run.logs, run.now < 1e9]).toEqual(['DONE', ['re: quick'], true]);
  });

  it('finishes the calls that `run` forgot to await', async () => {
    const run = await play(`h.phase('late', async () => h.log(await h.agent(await h.agent('a'))))`);
    expect([run.ending, run.logs]).toEqual(['DONE', ['re: re: a']]);
  });

  it('starts no call before the council has said GO', async () => {
    const run = await play(`await h.agent('work')`, {}, { options: { council: true } });
    expect([run.ending?.startsWith('FAILED'), run.prompts]).toEqual([true, []]);
  });

  it.each([
    `export default async (h) => h.log('ran')`,
    `export default { meta: { name: 'x' }, async run(h) { h.log('ran') } }`,
    `module.exports = { run(h) { h.log('ran') } }`,
    `\ufeff#!/usr/bin/env node\r\nconst word = await Promise.resolve('ran');\r\nexport const run = (h) => h.log(word)`,
    `import { Hooks } from 'alembic-engine'; enum Word { Ran = 'ran' }; export const run = (h: Hooks) => h.log(Word.Ran)`,
    `import words from './words.json'; import { say } from './say.js'; export const run = (h) => say(h, words[0])`,
    `export const run = async (h) => (await import('./say')).say(h, 'ran')`,
  ])('runs the module %j', async (source) => {
    const script = await bundle(source, { 'words.json': '["ran"]', 'say.ts': 'export const say = (h, x) => h.log(x)' });
    const run = await new PlanRun(script).drive();
    expect([run.ending, run.logs]).toEqual(['DONE', ['ran']]);
  });
});
