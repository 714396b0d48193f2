import { expect, it } from 'vitest';
import { serve } from '../../cli/cockpit/serve.js';
import { dagProject, shellAgent, until, withAgent } from '../../support/project.js';
import { button, nodes, open, runDag, see, tab } from './browser.js';

const testOf = (fee: number) =>
  `require('node:test')('fee', () => require('assert').equal(require('../fee').fee(), ${fee}));\n`;

it('asks with the change at hand, and then reviews every file and the waiver', async () => {
  const agent = String.raw`sed -i s/700/500/ fee.js test/fee.test.js; chmod +x run.sh; ln -s run.sh link; mv old.txt new.txt
    echo two > deps.lock; printf 'a\0b' > logo.bin; seq 200000 > big.csv; printf 'First words.\nLast words.\n'`;
  const files = { 'fee.js': 'exports.fee = () => 700;\n', 'test/fee.test.js': testOf(700), 'run.sh': 'true\n' };
  const project = dagProject(
    [{ id: 'fee' }],
    { ...withAgent(agent), gates: { test: ['node', '--test'] } },
    { ...files, 'old.txt': 'kept\n', 'deps.lock': 'one\n', '.gitattributes': '*.lock -diff\n' },
  );
  expect((await runDag(project)).exitCode).toBe(7);
  const { page, faults } = await open((await serve(project)).url);

  await button(page, 'Decide on fee').click();
  const dialog = page.getByRole('dialog');
  await see(dialog.locator('[data-kind=removed]'), testOf(700));
  await see(dialog.locator('[data-kind=added]'), testOf(500));
  await see(dialog, 'First words.');
  await page.getByLabel('Reason').fill('the new fee');
  await button(page, 'Close').click();
  await page.reload();
  await button(page, 'Decide on fee').click();
  await button(page, 'Approve').click();
  await dialog.waitFor({ state: 'detached' });
  await see(page.locator('.run-header'), 'Stopped');
  expect((await project.alembic('run', '--resume', 'latest')).code).toBe(0);

  await button(page, 'fee, DONE with caveats').click();
  const panel = page.getByRole('complementary');
  await see(panel, 'anti-tamper waived');
  expect(await panel.textContent()).not.toMatch(/every check passed|passed its checks|Attempt 1/);
  await page.goBack();
  await panel.waitFor({ state: 'detached' });

  await page.reload();
  await see(page.getByRole('region', { name: 'Look at first' }), /waived .*: the new fee/);
  await see(page.locator('.run-header'), 'Done with caveats');
  const list = page.getByRole('region', { name: 'Files' });
  const names = await list
    .locator('.file-name')
    .evaluateAll((all) => all.map(({ children }) => [...children].map((part) => part.textContent).join(', ')));
  expect(names).toEqual([
    'big.csv, added, fee',
    'deps.lock, modified, lock file, fee',
    'fee.js, modified, fee',
    'link, added, symlink, fee',
    'logo.bin, added, binary, fee',
    'old.txt → new.txt, renamed, fee',
    'run.sh, modified, plain file → executable, fee',
    'test/fee.test.js, modified, fee',
  ]);
  await see(list.locator('.hljs-number'), '500');
  await list.getByRole('button', { name: 'deps.lock' }).click();
  await see(list.locator('[data-kind=added]'), 'two');

  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await button(page, 'Copy the summary').click();
  await button(page, 'Copied').waitFor();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe((await project.alembic('summary')).stdout);
  const [course] = await Promise.all([page.context().waitForEvent('page'), page.getByText('Open the course').click()]);
  expect(await course.locator('#trust').textContent()).toContain('the new fee');
  expect(faults).toEqual([]);
});

it("shows the lines before an agent's question, and lets no answer fall on one that was not read", async () => {
  const agent = 'echo "I looked $ALEMBIC_ATTEMPT times."; echo "BLOCKED: which fee?"';
  const project = dagProject([{ id: 'fee' }], withAgent(agent));
  await runDag(project);
  const { page, faults } = await open((await serve(project)).url);
  await button(page, 'Decide on fee').click();
  await see(page.getByRole('dialog'), 'I looked 1 times.');
  await page.getByLabel('Reason').fill('the low one');

  await project.alembic('approve', 'latest', '--task-id', 'fee');
  await project.alembic('run', '--resume', 'latest');
  await see(page.getByRole('dialog'), 'I looked 2 times.');
  expect(await button(page, 'Approve').isDisabled()).toBe(true);
  await button(page, 'I have read it').click();
  await button(page, 'Approve').click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  expect(project.events().findLast(({ type }) => type === 'approval.granted').data.reason).toBe('the low one');
  expect(faults).toEqual([]);
});

it('shows a dispute with its counterexample, and keeps the keys from acting behind it', async () => {
  const builder = `cat > /dev/null; echo "exports.fee = () => 500;" > fee.js
    case $ALEMBIC_ATTEMPT in 2) echo "DISPUTE: nobody asked for 600";; esac`;
  const judge = `cp "$OUTSIDE/edge.js" test/edge.test.js
    echo '{"verdict":"reject","counterexamples":[{"file":"test/edge.test.js","requirement":"Lower the fee"}]}'`;
  const project = dagProject(
    [{ id: 'fee', subtask_prompt: 'Lower the fee.' }],
    {
      gates: { test: ['node', '--test'] },
      agents: { default: shellAgent(builder), judge: shellAgent(judge) },
      verification: { examiner: { agent: 'judge' } },
    },
    { 'fee.js': 'exports.fee = () => 700;\n', 'test/old.test.js': "require('node:test')('old', () => {});\n" },
  );
  project.write({ '../edge.js': testOf(600) });
  expect((await runDag(project)).exitCode).toBe(7);
  const { page, faults } = await open((await serve(project)).url);
  await button(page, 'Decide on fee').click();
  const examination = page.getByRole('dialog').getByRole('region', { name: 'Examination' });
  await see(examination, testOf(600));
  await see(examination, 'nobody asked for 600');

  await project.alembic('reject', 'latest', '--task-id', 'fee');
  await see(page, 'This is no longer asked');
  await page.locator('textarea').blur();
  await page.keyboard.press('j');
  expect([await page.getByRole('complementary').count(), await button(page, 'Approve').isDisabled()]).toEqual([
    0,
    true,
  ]);
  expect(faults).toEqual([]);
});

it('calls a failed candidate failed and a killed run stopped, and fits a long graph', async () => {
  const agent = `[ $ALEMBIC_TASK_ID = t0 ] || { touch "$OUTSIDE/waiting"; until [ ! -e "$OUTSIDE/waiting" ]; do sleep 0.1; done; }
    echo $ALEMBIC_CANDIDATE > pick`;
  const tasks = Array.from({ length: 14 }, (_, n) => ({ id: `t${n}`, depends_on: n > 0 ? [`t${n - 1}`] : [] }));
  const project = dagProject(tasks, { ...withAgent(agent), gates: { test: ['sh', '-c', '! grep -q 1 pick'] } });
  const run = runDag(project, '--best-of', '2');
  await until(() => project.exists('../waiting'));
  run.kill('SIGKILL');
  await run;
  project.write({ '../waiting': null });
  const { page, faults } = await open((await serve(project)).url);

  await button(page, 'Fit').click();
  await expect.poll(async () => (await nodes(page)).length).toBe(14);
  expect(await page.locator('.graph-scroller').evaluate((box) => box.scrollHeight - box.clientHeight)).toBe(0);
  expect((await nodes(page)).slice(0, 2)).toEqual(['t0, DONE', 't1, STOPPED']);
  expect(`${await page.title()} ${await page.locator('.run-header').textContent()}`).not.toMatch(/running/i);
  await button(page, 't0, DONE').click();
  await button(page, 'Candidate 1').click();
  await see(page.locator('#part'), 'This candidate failed');
  expect(await page.locator('#part').textContent()).not.toContain('Accepted');

  await page.keyboard.press('Escape');
  await page.setViewportSize({ width: 390, height: 844 });
  await tab(page, 'Timeline');
  const ticks = await page
    .locator('.axis .lane > :visible')
    .evaluateAll((all) => all.map((tick) => tick.getBoundingClientRect().toJSON()));
  expect([ticks.length, ticks.filter((tick, n) => n > 0 && tick.left < ticks[n - 1].right)]).toEqual([3, []]);
  expect(faults).toEqual([]);
});

it('asks for rework from a line, leaves a note, and syncs with a base that has moved', async () => {
  const agent = 'cat > "$OUTSIDE/prompt"; echo "fee = $ALEMBIC_ATTEMPT" > fee.txt';
  const project = dagProject([{ id: 'fee' }], withAgent(agent));
  await runDag(project);
  project.commit({ 'theirs.txt': 'from main\n' });
  const { page, faults } = await open((await serve(project, { ALEMBIC_ACTOR: 'reviewer' })).url);
  await see(page, 'main has moved');
  expect(await page.getByText(/^git merge/).count()).toBe(0);

  await page.getByTitle('Ask for rework at added line 1').click();
  await page.getByLabel('What should change').fill('Make it two');
  await button(page, 'Reopen the task').click();
  await see(page, 'The run has not finished');
  await button(page, 'Leave a note').click();
  await page.getByLabel('What the agents should know').fill('Prices are in cents');
  await button(page, 'Add the note').click();
  await see(page.getByRole('region', { name: 'Record' }), 'Prices are in cents');

  expect((await project.alembic('run', '--resume', 'latest')).code).toBe(0);
  for (const words of ['At fee.txt:1', 'fee = 1', 'Make it two', 'Prices are in cents'])
    expect(project.read('../prompt')).toContain(words);
  project.commit({ 'more.txt': 'from main\n' });
  await page.reload();
  await button(page, 'Sync on the next resume').click();
  await see(page, /^alembic run --resume/);
  expect((await project.alembic('run', '--resume', 'latest')).code).toBe(0);
  await see(page, /^git merge/);
  await see(page.locator('[data-kind=added]'), 'fee = 2');
  const { files, run } = await project.json('summary');
  expect([files, run.base]).toMatchObject([[{ path: 'fee.txt', tasks: ['fee'] }], project.git('rev-parse', 'main')]);
  expect(faults).toEqual([]);
});

it("gives the council's reasons with its question, and tells an attempt's own diff from the whole change", async () => {
  const vote = { scores: { feasibility: 6, customerExperience: 6, risk: 6 }, rationale: 'the fee is unclear' };
  const agent = `case $ALEMBIC_ROLE in council) echo '${JSON.stringify(vote)}';; *) echo x > try-$ALEMBIC_ATTEMPT.txt;; esac`;
  const project = dagProject([{ id: 'fee', proof: 'test -e try-2.txt' }], withAgent(agent));
  expect((await project.alembic('run', '--yes', '--council')).code).toBe(7);
  const { page, faults } = await open((await serve(project)).url);

  await button(page, 'Decide on council').click();
  const dialog = page.getByRole('dialog');
  await see(dialog, 'the fee is unclear');
  await button(page, 'Approve').click();
  await dialog.waitFor({ state: 'detached' });
  expect((await project.alembic('run', '--resume', 'latest')).code).toBe(0);

  await button(page, 'fee, DONE').click();
  const panel = page.getByRole('complementary');
  await tab(page, 'Diff');
  await see(panel, 'try-1.txt');
  await button(page, 'Show only this attempt').click();
  await panel.getByText('try-1.txt').waitFor({ state: 'detached' });
  await see(panel, 'try-2.txt');
  expect(faults).toEqual([]);
});
