import { describe, expect, it } from 'vitest';
import { findUnfulfilled } from '../../../src/core/workflows/missions/coverage.js';
import { MissionSpec } from '../../../src/core/workflows/missions/spec.js';
import { readArguments } from '../../../src/core/workflows/plans/arguments.js';
import { call, planRun, tryCall, unit } from './world.js';

const one = (fields: object) => ({ units: [unit('a', fields)] });

it('reads a unit as people type it', () => {
  const typed = {
    ...{ id: ' cafe\u0301 ', title: ' Coffee ', prompt: ' brew ', proof: 'a, b', depends_on: ['x, x', 'x'], tier: 2 },
    ...{
      markers: 'Docs',
      fulfills: 'val_1, VAL-1',
      tests: 'a.js',
      changesTests: null,
      failToPass: false,
      complexity: 'LOW',
    },
  };
  const run = call(planRun({ assertions: ['VAL-1'] }), 'mission', {
    title: ' Both ',
    units: [typed, { id: 'x', title: '', proof: ['true'] }],
  });
  expect(run.dataOf('mission.opened')).toEqual([
    {
      mission: 'call-1',
      title: 'Both',
      milestones: [
        {
          id: 'm1',
          validators: ['scrutiny', 'user-testing'],
          units: [
            {
              ...{ id: 'café', title: 'Coffee', prompt: 'brew', proof: ['a, b'], dependsOn: ['x'], tier: 'T2' },
              ...{ markers: ['docs'], fulfills: ['VAL-1'], tests: ['a.js'], failToPass: false, complexity: 'LOW' },
            },
            { id: 'x', title: 'x', prompt: null, proof: ['true'], dependsOn: [] },
          ],
        },
      ],
    },
  ]);
});

describe('a mission of the wrong shape', () => {
  const problemWith = (spec: unknown) => (readArguments(MissionSpec, spec) as { message?: string }).message;

  it.each([
    [{ id: 1 }, 'id: expected an id such as "parse-input"'],
    [{ id: '../a' }, 'id: an id names a folder and a git ref: use up to 100 letters, digits, "-", "_" and single dots'],
    [{ title: 1 }, 'title: expected text'],
    [{ prompt: ' ' }, 'prompt: expected what the agent should do, not ""'],
    [{ proof: 1 }, 'proof: expected a list of shell commands'],
    [{ proof: [' '] }, 'proof[0]: expected a shell command, not ""'],
    [{ dependsOn: [1] }, 'dependsOn[0]: expected the id of a unit'],
    [{ tier: 'T5' }, 'tier: a tier is T0, T1, T2, T3 or T4'],
    [{ markers: [1] }, 'markers[0]: expected a marker'],
    [{ markers: ['secuirty'] }, 'markers[0]: unknown marker "secuirty": did you mean "security"?'],
    [{ fulfills: 'VAL-1,' }, 'fulfills[1]: expected the id of an assertion, not ""'],
    [{ tests: 1 }, 'tests: expected a list of globs'],
    [{ tests: [1] }, 'tests[0]: expected a glob'],
    [{ changesTests: 1 }, 'changesTests: expected a list of globs'],
    [{ changesTests: [1] }, 'changesTests[0]: expected a glob'],
    [{ failToPass: 'no' }, 'failToPass: expected true or false'],
    [{ complexity: 'easy' }, 'complexity: a complexity is LOW, MED or HIGH'],
    [{ agent: 1 }, 'agent: expected the name of an agent'],
  ])('has a unit with %j', (fields, message) => {
    expect(problemWith(one(fields))).toBe(`units[0].${message}`);
  });

  it.each([
    ['tier', 'teir'],
    ['dependsOn', 'dependencies deps needs after requires'],
    ['prompt', 'subtask_prompt instructions'],
    ['proof', 'verify checks'],
    ['fulfills', 'assertions'],
  ])('has another word for %s, which it would be dangerous to ignore', (meant, words) => {
    for (const word of words.split(' '))
      expect(problemWith(one({ [word]: 'x' }))).toBe(
        `units[0].${word}: unknown key "${word}": did you mean "${meant}"?`,
      );
  });

  it.each([
    ['build it', 'expected a mission such as { units: […] } or { milestones: […] }'],
    [{}, 'a mission has either "units" or "milestones"'],
    [{ units: [], milestones: [] }, 'a mission has either "units" or "milestones"'],
    [{ title: 1, units: [] }, 'title: expected text'],
    [{ tasks: [] }, 'tasks: unknown key "tasks": did you mean "units"?'],
    [{ units: {} }, 'units: expected a list of units'],
    [{ units: ['a'] }, 'units[0]: expected a unit such as { id: "parse", prompt: "…", proof: ["npm test"] }'],
    [{ units: [{ id: 'a' }] }, 'units[0]: a unit needs a prompt, a proof or both'],
    [{ milestones: {} }, 'milestones: expected a list of milestones'],
    [{ milestones: ['m'] }, 'milestones[0]: expected a milestone such as { id: "m1", units: […] }'],
    [{ milestones: [{ id: 1, units: [] }] }, 'milestones[0].id: expected an id such as "m1"'],
    [{ milestones: [{ tasks: [] }] }, 'milestones[0].tasks: unknown key "tasks": did you mean "units"?'],
  ])('is %j', (spec, message) => {
    expect(problemWith(spec)).toBe(message);
  });
});

describe('a mission that cannot be carried out', () => {
  const claiming = (id: string) => unit(id, { fulfills: 'VAL-1' });

  it.each([
    [{ units: [unit('a'), unit('a')] }, 'units[1].id: duplicate task id "a"', 'give each task an id of its own'],
    [
      one({ dependsOn: 'nothing' }),
      'units[0].dependsOn: task "a" depends on "nothing", which does not exist',
      'add that task, or remove the dependency',
    ],
    [one({ agent: 'clade' }), 'units[0]: there is no agent "clade" (alembic.config.json)', 'did you mean "claude"?'],
    [
      { milestones: [{ units: [] }, { id: 'm1', units: [] }] },
      'milestones[1].id: duplicate milestone id "m1"',
      'give each milestone an id of its own',
    ],
    [
      { milestones: [one({ dependsOn: 'b' }), { units: [unit('b')] }] },
      'milestones[0].units[0].dependsOn: unit "a" depends on "b", which is in a later milestone',
      'milestones run in order: move one of the two',
    ],
    [
      one({ fulfills: 'VAL-AUTH-009' }),
      'units[0].fulfills: unit "a" fulfills VAL-AUTH-009, which contract.md does not have',
      'state it there, in a heading like "### VAL-AUTH-001: title"',
    ],
    [
      { units: [claiming('a'), claiming('b')] },
      'units[1].fulfills: unit "b" fulfills VAL-1, and so does "a"',
      'let exactly one unit claim it',
    ],
    [
      one({ fulfills: 'VAL-1', proof: null }),
      'units[0].fulfills: unit "a" fulfills VAL-1, but has no proof',
      'add a proof that fails until the assertion holds',
    ],
  ])('is refused before anything is spent: %j', (spec, message, hint) => {
    expect(tryCall(planRun({ assertions: ['VAL-1'] }), 'mission', spec)).toEqual({
      refused: 'bad-input',
      message: `h.mission: ${message}`,
      hint,
    });
  });

  it('may not claim what an earlier mission has', () => {
    const run = call(planRun({ assertions: ['VAL-1'] }), 'mission', { units: [claiming('a')] });
    expect(tryCall(run, 'mission', { units: [claiming('b')] })?.message).toMatch(/and so does "a"$/);
  });

  it("may not have a cycle, though another mission's unit has the same id", () => {
    const run = call(planRun(), 'mission', one({}));
    expect(tryCall(run, 'mission', one({ dependsOn: 'a' }))?.message).toMatch(/Circular dependency detected: a → a$/);
  });
});

describe('a claim', () => {
  it.each([{ proof: null, tests: 'a.js' }, { tests: 'a.js' }])('may rest on tests: %j', (fields) => {
    expect(
      tryCall(planRun({ assertions: ['VAL-1'] }), 'mission', one({ fulfills: 'VAL-1', ...fields })),
    ).toBeUndefined();
  });

  it('means nothing without a contract', () => {
    expect(tryCall(planRun(), 'mission', one({ fulfills: 'VAL-1' }))).toBeUndefined();
  });

  it('is missed for each assertion that has none', () => {
    const run = call(planRun({ assertions: ['VAL-1', 'VAL-2', 'VAL-3'] }), 'mission', one({ fulfills: 'VAL-1' }));
    expect(findUnfulfilled(run.state)).toEqual({
      refused: 'bad-input',
      message: 'no unit fulfills VAL-2, VAL-3 (contract.md:2)',
      hint: 'add fulfills: ["VAL-2"] to the unit whose proofs show it, or take it out of the contract',
    });
  });
});
