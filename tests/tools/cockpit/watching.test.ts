import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator, Page } from 'playwright-core';
import { describe, expect, it, onTestFinished } from 'vitest';
import { encodeLine } from '../../../src/effects/store/journal/line.js';
import { serve } from '../../cli/cockpit/serve.js';
import { createProject, dagProject, GREEN_GATES, withAgent } from '../../support/project.js';
import { button, nodes, open, runDag, see, tab } from './browser.js';

/** Draws every moment of the journal, even those within a batch, and returns the parts that could not be drawn. */
function sweep(page: Page) {
  return page.getByRole('slider').evaluate(async (slider: HTMLInputElement) => {
    const broken = [];
    for (let seq = 1; seq <= Number(slider.max); seq++) {
      slider.valueAsNumber = seq;
      slider.dispatchEvent(new Event('input'));
      await new Promise((done) => setTimeout(done));
      if (document.body.textContent.includes('cannot be shown')) broken.push(seq);
    }
    return broken;
  });
}

describe('the cockpit', () => {
  it('follows a run live, takes an approval, and winds back to what `replay --at` says', async () => {
    const agent = `[ $ALEMBIC_TASK_ID != schema ] || { printf '\\033[1mdrawing\\033[0m tables\\n'; until [ -e "$OUTSIDE/go" ]; do sleep 0.05; done; }
      echo done > $ALEMBIC_TASK_ID.txt`;
    const tasks = [{ id: 'schema' }, { id: 'constructor', depends_on: ['schema'] }, { id: 'keys', tier: 'T4' }];
    const project = dagProject(tasks, withAgent(agent));
    const { page, faults } = await open((await serve(project, { ALEMBIC_ACTOR: 'reviewer' })).url);
    await see(page, 'No runs yet');

    const run = runDag(project);
    onTestFinished(() => void run.kill('SIGINT'));
    await see(button(page, 'schema, RUNNING'), 'drawing tables');
    expect(await nodes(page)).toEqual(['schema, RUNNING', 'constructor, PENDING', 'keys, PARKED']);

    await page.keyboard.press('[');
    await button(page, 'To the present').waitFor();
    expect(await button(page, 'Decide on keys').isDisabled()).toBe(true);
    await page.keyboard.press('l');
    await button(page, 'Decide on keys').click();
    await page.getByLabel('Reason').fill('just look at it');
    await button(page, 'Approve').click();
    await button(page, 'keys, DONE').waitFor();
    const granted = project.events().find(({ type }) => type === 'approval.granted');
    expect(granted.data).toMatchObject({ task: 'keys', by: 'reviewer', reason: 'just look at it' });

    project.write({ '../go': '' });
    expect((await run).exitCode).toBe(0);
    await see(page, /^git merge alembic\//);

    for (const seq of [granted.seq - 1, granted.seq]) {
      await page.getByRole('slider').fill(String(seq));
      await see(page, `event ${seq} of`);
      const replayed = await project.json('replay', 'latest', '--at', String(seq));
      expect(await nodes(page)).toEqual(replayed.tasks.map(({ id, status }) => `${id}, ${status}`));
    }
    await page.waitForURL(new RegExp(`at=${granted.seq}`));
    await page.reload();
    await button(page, 'schema, RUNNING').click();
    await page.keyboard.press('ArrowDown');
    await see(page.getByRole('complementary', { name: 'Task constructor' }), 'is PENDING because');
    expect(await sweep(page)).toEqual([]);
    await tab(page, 'Timeline');
    await page
      .getByTitle(/^test passed/)
      .first()
      .waitFor({ state: 'attached' });
    expect(await page.getByTitle(/^attempt 1,/).count()).toBe(3);
    expect(faults).toEqual([]);
  });

  it('keeps markup as text, compares runs, and says when the journal is damaged or the server gone', async () => {
    const markup = '<img src=x onerror=document.title=1><script>document.title=1</script><b>bold</b>';
    const agent = 'cat "$OUTSIDE/say"; cat "$OUTSIDE/say" > page.html';
    const gates = { test: ['sh', '-c', String.raw`printf '\033[31m'; cat page.html`] };
    const project = dagProject([{ id: 'page', title: markup, subtask_prompt: markup }], { ...withAgent(agent), gates });
    for (const said of ['plain words', markup]) {
      project.write({ '../say': `${said}\n` });
      await runDag(project, '--no-cache');
    }
    const server = await serve(project);
    const { page, faults } = await open(server.url);
    const part = page.locator('#part');
    const expectOnlyText = async (place: Locator) => {
      await see(place, markup);
      expect(await page.locator('body :is(img, script, b)').count()).toBe(0);
    };

    await expectOnlyText(page.locator('.patch'));
    await tab(page, 'Graph');
    await button(page, 'page, DONE').click();
    await part.getByRole('button', { name: /^passed test/ }).click();
    expect(await part.locator('pre').textContent()).toBe(`${markup}\n`);
    for (const name of ['Diff', 'Prompt', 'Logs']) {
      await tab(page, name);
      await expectOnlyText(part);
    }
    await tab(page, 'Compare');
    await see(page, 'The runs first diverge at task page, attempt 1, patch');
    await expectOnlyText(page.getByRole('row', { name: 'plain words' }));
    expect(await page.title()).toContain('alembic');

    const journal = join(project.runDir(), 'events.jsonl');
    const landed = project.events().find(({ type }) => type === 'task.landed');
    project.write({ [journal]: project.read(journal).replace('task.landed', 'task.lauded') });
    await tab(page, 'Graph');
    await page.waitForURL(/view=graph/);
    await page.reload();
    await see(page.getByRole('alert'), `The journal is damaged at line ${landed.seq}`);
    expect(await nodes(page)).toEqual(['page, STOPPED']);

    // The earlier run gains a line with a good hash, which the engine could not have written.
    const [earlier] = project.runIds();
    const last = project.events(earlier).at(-1);
    const forged = encodeLine({ type: 'task.taken', data: { task: 'undeclared' } }, last, 0, last);
    appendFileSync(join(project.runDir(earlier), 'events.jsonl'), `${forged}\n`);
    await page.keyboard.press('J');
    await see(page.getByRole('alert'), `damaged at line ${last.seq + 1}: it cannot follow`);

    await server.stop();
    await see(page, 'The server does not answer');
    expect(await nodes(page)).toEqual(['page, DONE']);
    expect(faults).toEqual([]);
  });

  it("shows a plan's phases, votes and milestones, and passes on a rejection", async () => {
    const scores = { feasibility: 8, revenue: 8, customerExperience: 8, timeToMarket: 8, risk: 8 };
    const agent = `case $ALEMBIC_ROLE in
      council) echo '${JSON.stringify({ scores, rationale: 'worth it' })}';;
      validator) echo '{"verdict":"pass","score":0.9}';;
      *) echo twelve pages;;
    esac`;
    const project = createProject({
      'alembic.config.json': { gates: GREEN_GATES, ...withAgent(agent) },
      'goal.md': '# Search\n',
      'plan.ts': `export default { name: 'search', async run(h) {
        await h.phase('Research');
        await h.now();
        await h.agent('Count the pages.');
        await h.council({ question: 'Build it?' });
        await h.mission({ milestones: [
          { id: 'index', units: [{ id: 'store', proof: ['true'] }] },
          { id: 'launch', units: [{ id: 'terms', proof: ['true'], markers: ['legal'] }] },
        ] });
      } };`,
    });
    expect((await project.alembic('run', '--goal', 'goal.md', '--plan', 'plan.ts', '--yes')).code).toBe(7);
    const { page, faults } = await open((await serve(project)).url);

    await page.getByRole('heading', { name: 'Research' }).waitFor();
    await page.getByRole('button', { name: 'Count the pages.' }).click();
    await see(page, 'twelve pages');
    expect(await page.getByText('worth it').count()).toBe(3);
    await see(page, 'scrutiny: pass, 0.9');
    await page.keyboard.press('j');
    expect(await sweep(page)).toEqual([]);

    await page.keyboard.press('a');
    await button(page, 'Reject').click();
    await button(page, 'Decide on terms').waitFor({ state: 'detached' });
    expect(project.events().find(({ type }) => type === 'approval.rejected').data.task).toBe('terms');
    expect(faults).toEqual([]);
  });

  it('shows nothing without the token, even to a browser that has had it', async () => {
    const { url } = await serve(createProject());
    const { page } = await open(url);
    await see(page, 'No runs yet');
    for (const path of ['/', '/api/runs']) {
      const response = await page.goto(new URL(path, url).href);
      expect(response?.status()).toBe(401);
      await see(page, 'the token is missing or wrong');
    }
  });
});
