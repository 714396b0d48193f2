import { describe, expect, it } from 'vitest';
import { builderPrompt, plannerPrompt } from '../../../../src/core/lifecycle/attempts/prompt.js';
import type { PromptPart } from '../../../../src/core/schema/events/effects.js';
import { calls, failing, inPlace, tasksOnly, unattended } from '../../../support/stories.js';
import { BASE, BLOB, dag, failed, type Story } from '../../../support/story.js';

const textOf = (parts: readonly PromptPart[]) =>
  parts.map((part) => (typeof part === 'string' ? part : `<${part.blob.slice(0, 8)}>`)).join('');
const promptOf = (run: Story, id = 'a') => textOf(builderPrompt(run.state, run.task(id)));
const stuck = (onSaturation: string) => ({ config: { verification: { loop: { saturationWindow: 1, onSaturation } } } });

it('tells an unattended agent the task and how it is judged, and nothing that differs between runs', () => {
  expect(promptOf(unattended({ a: [] }))).toMatchInlineSnapshot(`
    "# Task a

    do a

    ## How your work is judged

    Your work is accepted only if each of these exits with 0:

    \`\`\`
    true
    true
    true
    \`\`\`

    Do not weaken, skip or delete existing tests, and do not fit the code to their inputs.
    Edit the files in the current folder; they are committed for you. End with a short summary of what you did.
    If the task cannot be done as specified, do not fake it: make your last line \`BLOCKED: <reason>\`, and a person will look.
    "
  `);
});

it('tells an agent in an editor all that is known, and which commands to run', () => {
  const task = {
    title: 'The API',
    prompt: ' Write it.\n',
    dependsOn: ['schema', 'quiet'],
    parent: 'whole',
    spec: { path: 'api.md', blob: BLOB },
    proof: ['curl localhost'],
    tests: ['a.test.js', 'b.test.js'],
    changesTests: ['old.test.js', 'older.test.js'],
  };
  const findings = [
    { rule: 'r', severity: 'error' as const, file: 'a.js', line: 3, message: 'too long' },
    { rule: 'r', severity: 'warning' as const, message: 'odd' },
  ];
  const run = inPlace(
    { schema: { title: 'The schema' }, quiet: [], whole: [], a: task },
    {
      config: { verification: { enabled: true, loop: { maxAttempts: 1 } } },
      scope: { files: { goal: { path: 'goal.md', blob: BLOB.replace('0', '1') } } },
    },
  );
  run.complete('schema', {}, { output: 'Three tables.' }).complete('quiet');
  run.complete('a', failing('lint', { ...failed(), findings })).approve('a', 'Wrap the line.');
  expect(promptOf(run)).toMatchInlineSnapshot(`
    "# Task a: The API

    Write it.

    ## Specification (api.md)

    <sha256:0>

    ## This is one part of whole

    do whole

    ## The goal that this task serves

    This is for the whole run. Keep to its constraints, but do only the task above: what it says must be done at the end is shared among all the tasks.

    <sha256:1>

    ## What people have said

    Where these words bear on the work, they are part of it. They win over the text above, and the later ones over the earlier.

    With an approval: Wrap the line.

    ## Upstream context

    ### From parent: schema — The schema

    Three tables.

    ### From parent: quiet — quiet

    (no output recorded)

    ## Attempt 1 failed

    lint: it failed

    - a.js:3: too long
    - odd

    \`\`\`
    boom
    \`\`\`

    Your changes are still in place. Fix the cause.

    ## How your work is judged

    Your work is accepted only if each of these exits with 0:

    \`\`\`
    true
    true
    true
    curl localhost
    \`\`\`

    Turn these tests green: a.test.js, b.test.js.
    Do not weaken, skip or delete existing tests, apart from old.test.js, older.test.js, and do not fit the code to their inputs.
    When you have finished, run: alembic execute --complete a --output "<what you did>"
    If the task cannot be done as specified, run: alembic execute --block a --reason "<why>"
    "
  `);
});

it('asks a planner to split the task, with the failure that keeps coming back', () => {
  const run = unattended({ a: [] }, stuck('replan')).settle(failing('test'));
  expect(textOf(calls(run)[1].prompt)).toMatchInlineSnapshot(`
    "An agent keeps failing at the task below. Split it into a few smaller subtasks. Change no files.
    Each subtask must leave the build, the tests and the linter passing. Ids are short and in kebab-case, and \`dependsOn\` lists ids of other subtasks.

    # Task a

    do a

    ## The failure

    it failed

    \`\`\`
    boom
    \`\`\`"
  `);
  expect(calls(run)[1].schema).toMatchObject({
    properties: { subtasks: { minItems: 1, maxItems: 12, items: { required: ['id', 'prompt'] } } },
  });
  const silent = inPlace({ a: [] }).complete('a', failing('test', { status: 'failed', summary: 'it failed' }));
  expect(textOf(plannerPrompt(silent.state, silent.task('a')))).toContain('it failed\n\n```\n\n```');
});

it('falls back on the title where there is no prompt', () => {
  const run = inPlace({
    whole: { title: 'All of it', prompt: '' },
    a: { title: 'A part', prompt: null, parent: 'whole' },
  });
  expect(promptOf(run)).toContain('# Task a\n\nA part\n\n## This is one part of whole\n\nAll of it\n');
});

it('asks for a test that goes from red to green only where one is required', () => {
  const lineOf = (task: object, required: boolean) =>
    promptOf(inPlace({ a: task }, { config: { verification: { enabled: true, failToPass: { required } } } }));
  const asks = (...args: Parameters<typeof lineOf>) => lineOf(...args).includes('At least one test must fail');
  expect([asks({}, true), asks({ failToPass: true }, false)]).toEqual([true, true]);
  expect([asks({}, false), asks({ failToPass: false }, true), asks({ tests: ['x'] }, true)]).toEqual([
    false,
    false,
    false,
  ]);
  expect(lineOf({}, true)).toContain('Do not weaken, skip or delete existing tests, and do not fit');
});

describe('after a failure, the prompt', () => {
  const afterFailing = (run: Story) => run.complete('a', failing('test', { status: 'failed', summary: 'it failed' }));

  it('says how to start afresh in a checkout', () => {
    expect(promptOf(afterFailing(inPlace({ a: [] }, stuck('fresh-start'))))).toContain(
      `test: it failed\n\nThis failure kept coming back. Undo your changes (\`git diff ${BASE.commit}\` shows them) and take a different approach.`,
    );
  });

  it('asks for a split until there is one', () => {
    const run = afterFailing(inPlace({ a: [] }, stuck('replan')));
    expect(promptOf(run)).toContain('Split the task: add smaller tasks with `parent: a` to the DAG.');
    expect(promptOf(run.do('adopt', { tasks: dag({ x: { parent: 'a' } }) }))).toContain('it failed\n\nTry again.');
  });

  it('asks no unattended builder for a split', () => {
    const run = unattended({ a: [] }, stuck('replan')).settle(failing('test'));
    expect(promptOf(run)).toContain('Try again.');
  });

  it('names the files that are left to resolve after a conflict', () => {
    const run = unattended({ a: [], b: [] }).settle({ ...tasksOnly, conflicts: () => ['x.js'] });
    expect(textOf(calls(run)[2].prompt)).toMatch(/already merged with that other work.*\n\n- x.js/);
  });

  it("passes on a person's answer to a blocked agent, and their reason for clearing a tier", () => {
    const run = inPlace({ a: { tier: 'T4' } }).approve('a', 'it is safe');
    expect(promptOf(run)).toContain('it is safe');
    expect(promptOf(run.do('block', { task: 'a', reason: 'which key?' }).approve('a', 'the test key'))).toContain(
      'With an approval: the test key',
    );
  });
});
