import { describe, expect, it } from 'vitest';
import { bundle, PlanRun, planOf, play, rehearse } from './rig.js';

const uses = (what: string, place = 'plan.ts:2') =>
  `plan module plan.ts is non-deterministic: it uses ${what} (${place})`;

describe('the syntax check', () => {
  it.each([
    ['Date.now()', 'Date.now()'],
    ['new Date()', 'new Date()'],
    ['new Date', 'new Date()'],
    ['Date()', 'Date()'],
    ['Math . random ( )', 'Math.random()'],
    ['const read = globalThis.Date["now"]', 'Date.now()'],
    ['if (false) Date?.now()', 'Date.now()'],
    [`await h.agent(\`at \${Date.now()}\`)`, 'Date.now()'],
    ['process.env.HOME', 'process'],
    ['setTimeout(() => {}, 1)', 'setTimeout'],
    ['crypto.randomUUID()', 'crypto'],
    ['await import("fs/promises")', 'node:fs/promises'],
    ['require("node:os")', 'node:os'],
  ])('refuses %s', async (code, what) => {
    await expect(planOf(code)).rejects.toThrow(uses(what));
  });

  it('reads imports, and code that is never called', async () => {
    const files = { 'my lib 100%.ts': 'export const used = 1;\n\nfunction unused() { return Math.random(); }' };
    await expect(bundle(`export { used } from './my lib 100%.ts'`, files)).rejects.toThrow(
      uses('Math.random()', 'my lib 100%.ts:3'),
    );
  });

  it('lets words, given dates and names of the plan’s own through', async () => {
    const run = await play(
      `// Date.now()
       const process = (fetch) => fetch.crypto;
       { const Math = { random: () => 4 }; h.log(Math.random()); }
       h.log('Math.random()', new Date(0).getTime(), new Date(0) instanceof Date, process({ crypto: 1 }));`,
    );
    expect(run.logs).toEqual(['4', 'Math.random() 0 true 1']);
  });

  it.each([
    ['export function run( {\n\n', {}, /cannot be built: .*\(plan\.ts:3\)/],
    [`\nexport { run } from './gone.js'`, {}, /Could not resolve ".\/gone.js" \(plan\.ts:2\)/],
    [`import './wide.ts'`, { 'wide.ts': Buffer.from('\ufefflet a', 'utf16le') }, /wide\.ts is not UTF-8/],
  ])('says why %j cannot be built', async (source, files, message) => {
    await expect(bundle(source, files)).rejects.toThrow(message);
  });
});

describe('a running plan', () => {
  it.each([
    ['const { now } = Date; now()', 'Date.now()'],
    ['const D = Date; new D()', 'new Date()'],
    ['new (new Date(0).constructor)()', 'new Date()'],
    ['new (class extends Date {})()', 'new Date()'],
    ['Math["ran" + "dom".trim()]()', 'Math.random()'],
    ['new Function("return Date.now()")()', 'Date.now()'],
    ['new Intl.DateTimeFormat().format()', 'Intl.DateTimeFormat without a date'],
    ['Intl.DateTimeFormat("en").formatToParts()', 'Intl.DateTimeFormat without a date'],
    ['const g = globalThis; g.performance.now()', 'performance'],
    ['const g = globalThis; g.process.env', 'process'],
    ['const g = globalThis; g.fetch()', 'fetch'],
    ['const g = globalThis; new g.WeakRef({})', 'WeakRef'],
  ])('is stopped at %s, even if it catches the error', async (code, what) => {
    const run = await play(`try { ${code} } catch {}\nawait h.agent('paid')`);
    expect([run.ending, run.prompts]).toEqual([`HALTED: ${uses(what)}`, []]);
  });

  it.each([
    [`await h.agent('a');\nnull.x`, /^FAILED: the plan threw TypeError: Cannot read .* \(plan\.ts:3\)$/],
    [`\n\nJSON.parse('{')`, /^FAILED: the plan threw SyntaxError: .* \(plan\.ts:4\)$/],
    [`throw { code: 7 }`, /^FAILED: the plan threw { code: 7 }$/],
    [`throw undefined`, /^FAILED: the plan threw undefined$/],
    [`const f = () => f(); f()`, /^FAILED: the plan threw RangeError: .* \(plan\.ts:2\)$/],
    [`await h.now(); await new Promise(() => {})`, /^HALTED: plan module plan.ts is waiting on nothing/],
  ])('says how %j ended', async (body, ending) => {
    expect((await play(body)).ending).toMatch(ending);
  });

  it('names the ordinal, and shows a diff, when a replay makes another call', async () => {
    const body = (word: string) => `await h.now();\nawait h.agent('first line\\n${word}');\nawait h.agent('last')`;
    const run = await play(body('recorded'));
    run.crashAfter(run.events.findIndex(({ type }) => type === 'plan.settled') + 1).script = await planOf(
      body('other'),
    );
    await run.resume();
    expect(run.ending).toMatch(/^HALTED: replay mismatch at call 2: .*\(plan\.ts:3\)\n/);
    expect(run.ending).toMatch(/^- recorded"\n\+ other"$/m);
    expect(run.prompts).toEqual([]);

    run.script = await planOf('await h.now()');
    expect((await run.resume()).ending).toMatch(/at call 2: the plan did not make this call again/);
  });
});

describe('the dry run', () => {
  const unit = `{ id: 'a', proof: ['true'] }`;

  it.each([
    [`await h.agent('')`, 'h.agent: prompt: expected a prompt'],
    [`await h.agent('x', { profile: 'nobody' })`, 'h.agent: there is no agent "nobody"'],
    [`await h.agent('x', { shema: {} })`, 'did you mean "schema"?'],
    [`await h.agent('x', { schema: { type: 'text' } })`, 'the JSON Schema cannot be used'],
    [`await h.agent(h.agent('x'))`, '"prompt" is a promise that was not awaited'],
    [`await h.agent('see ' + h.agent('x'))`, 'a promise is used as a value: is an await missing?'],
    [`await h.mission({ tier: 'T4', units: [${unit}] })`, '"tier" does nothing here: put it on each unit'],
    [`await h.mission({ milestones: [{ proof: 'x', units: [${unit}] }] })`, '"proof" does nothing here'],
    [`await h.mission({ units: [{ id: 'a', prompt: 'x', model: 'y' }] })`, '"model" does nothing here'],
    [`await h.sleep('5s')`, 'h.sleep: expected a number of milliseconds'],
    [`await h.phase(() => {})`, 'h.phase: the argument is a function'],
    [`await h.parallel([1])`, 'h.parallel: branch 1 is not a function'],
    [`await h.swarm({ promptTemplate: '{item}', items: [1] })`, 'not a text with {{item}} in it'],
    [`await h.council({ question: 'go?', board: ['optimist'] })`, 'h.council: board.members: a board needs 3'],
    [
      `await h.mission({ units: [${unit}, { id: 'b', proof: [1] }] })`,
      'h.mission: units[1].proof[0]: expected a shell',
    ],
    [`await h.mission({ units: [{ id: 'a', prompt: notes.trim() + '!', dependsOn: ['b'] }] })`, 'depends on "b"'],
    [`const a = {}; a.units = [a]; await h.mission(a)`, 'h.mission: Converting circular structure'],
    [`await h.mision({})`, 'h.mision is not a function'],
    [`h.log(nots)`, 'nots is not defined'],
  ])('refuses %s behind a paid call', async (code, message) => {
    const script = await planOf(`const notes = await h.agent('paid');\n${code}`);
    const error = await rehearse(script).catch((thrown) => thrown);
    expect(error.refusal).toMatchObject({ refused: 'bad-input', message: expect.stringContaining(message) });
    expect(error.message).toContain('(plan.ts:3)');
  });

  it.each([
    [`export const meta = {}`, 'exports no `run` function'],
    [`\nthrow new Error('early')`, 'threw while it was loaded: Error: early (plan.ts:2)'],
  ])('refuses the module %j', async (source, message) => {
    await expect(rehearse(await bundle(source))).rejects.toThrow(message);
  });

  it.each([
    `await h.mission({ units: JSON.parse(answer) })`,
    `await h.mission({ units: [{ id: /id: (\\w+)/.exec(answer)?.[1], proof: ['true'] }] })`,
    `await h.mission({ units: [{ id: answer, tier: answer, proof: ['true'] }] })`,
    `await h.mission(await h.agent('units', { schema: { type: 'object' } }))`,
    `while ((await h.agent('ready?')) !== 'yes') await h.sleep(1000)`,
  ])('stops without a refusal where %s depends on an answer', async (code) => {
    const forecast = await rehearse(await planOf(`const answer = await h.agent('paid');\n${code}`));
    expect([forecast.isComplete, forecast.warnings]).toEqual([false, []]);
  });

  it('knows the units of every milestone of earlier missions', async () => {
    const script = await planOf(
      `await h.mission({ milestones: [{ units: [${unit}] }, { units: [{ id: 'b', proof: ['true'] }] }] });
       await h.mission({ units: [{ id: 'a', proof: ['true'], dependsOn: ['b'] }] });`,
    );
    expect((await rehearse(script)).units.map(({ id }) => id)).toEqual(['a', 'b', 'a-2']);
  });

  it('refuses an assertion that no unit can claim, and only warns of one that an answer decides', async () => {
    const assertions = [{ id: 'VAL-1', title: 'works', line: 3 }];
    const never = await planOf(`await h.agent('paid'); await h.mission({ units: [${unit}] })`);
    await expect(rehearse(never, { assertions })).rejects.toThrow('no unit fulfills VAL-1 (contract.md:3)');
    const maybe = await planOf(
      `if ((await h.agent('?')) === 'yes') await h.mission({ units: [{ ...${unit}, fulfills: ['VAL-1'] }] })`,
    );
    expect((await rehearse(maybe, { assertions })).warnings).toEqual([expect.stringContaining('no unit fulfills')]);
  });

  it('leaves to the run a fault that only an answer brings out', async () => {
    const script = await planOf(`await h.mission(await h.agent('units', { schema: { type: 'object' } }))`);
    const run = await new PlanRun(script).drive({ answer: () => ({ units: [{ id: '../x', proof: ['true'] }] }) });
    expect(run.state.halt).toMatchObject({
      code: 'bad-input',
      message: expect.stringMatching(/units\[0]\.id.*plan\.ts:2/),
    });
  });
});
