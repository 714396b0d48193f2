import { execaSync } from 'execa';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import {
  createProject,
  dagProject,
  GREEN_GATES,
  isRunning,
  type Project,
  until,
  withAgent,
} from '../../support/project.js';
import { NAMESPACE, openFleet, WORKER_KEY, type WorkerSettings, watched } from './fleet.js';
import { GIT_PASSWORD } from './git-server.js';

// The tests share one server and two workers, and each leaves them running for the next.
let fleet: WorkerSettings;
let server: Awaited<ReturnType<WorkerSettings['startServer']>>;
let workers: Awaited<ReturnType<WorkerSettings['startWorker']>>[];

beforeAll(async () => {
  fleet = await openFleet();
  server = await fleet.startServer();
  workers = await Promise.all([fleet.startWorker('ada'), fleet.startWorker('bo', { url: fleet.http.url })]);
});
afterAll(() => fleet.close());

const eventsOf = (project: Project, type: string) =>
  project.events().flatMap((event) => (event.type === type ? [event.data] : []));

/** The claims of agent calls, without that of the base check before them. */
function agentClaimsOf(project: Project) {
  const calls = project.events().flatMap(({ type, seq }) => (type === 'agent.requested' ? [seq] : []));
  return eventsOf(project, 'effect.claimed').filter(({ effect }) => calls.includes(effect));
}

const workflowOf = (project: Project, { effect, epoch }: { effect: number; epoch: number }) =>
  fleet.client.workflow.getHandle(`alembic/${project.runIds().at(-1)}/${effect}/${epoch}`);

/** The workflows of the latest run's agent calls and checks, as Temporal stores them. */
async function payloadsOf(project: Project) {
  const finished = [...eventsOf(project, 'agent.finished'), ...eventsOf(project, 'checks.finished')];
  const histories = await Promise.all(
    finished.map(({ effect }) => workflowOf(project, { effect, epoch: 1 }).fetchHistory()),
  );
  return histories.flatMap(({ events }) =>
    (events ?? [])
      .flatMap((event) => [
        ...(event.workflowExecutionStartedEventAttributes?.input?.payloads ?? []),
        ...(event.workflowExecutionCompletedEventAttributes?.result?.payloads ?? []),
      ])
      .map(({ data }) => Buffer.from(data ?? []).toString()),
  );
}

const allObjectsIn = (folder: string) =>
  execaSync('git', ['-C', folder, 'cat-file', '--batch-all-objects', '--batch'], { encoding: 'latin1' }).stdout;

function startRun(project: Project, ...args: string[]) {
  const run = watched(project.start(['run', '--json', ...args]));
  onTestFinished(() => void run.child.kill('SIGKILL'));
  return {
    ...run,
    async report() {
      const { stdout, exitCode } = await run.child;
      return { ...JSON.parse(stdout), code: exitCode };
    },
  };
}

/** One task, whose agent notes each call and then waits until that call is released. */
function heldProject(config: object = {}) {
  const project = dagProject([{ id: 'job' }]);
  project.env.TEMPORAL_NAMESPACE = NAMESPACE;
  const script = `cd_=$PWD; cd '${project.outside}'; echo "$WHO $$" >> calls; call=$(wc -l < calls)
    until [ -e released-$call ] || [ ! -e calls ]; do sleep 0.2; done; echo "$WHO" > "$cd_/job.txt"`;
  project.commit({ 'alembic.config.json': { gates: GREEN_GATES, ...withAgent(script), ...config } });
  const calls = () => (project.exists('../calls') ? project.read('../calls').trim().split('\n').filter(Boolean) : []);
  return {
    ...project,
    calls,
    release: (call: number) => project.write({ [`../released-${call}`]: '' }),
    async call(number: number) {
      await until(() => calls().length >= number);
      const [who = '', pid = ''] = calls()[number - 1]?.split(' ') ?? [];
      return { who, pid, worker: workers.find(({ name }) => name === who) as (typeof workers)[number] };
    },
    landed: () => project.git('show', `alembic/${project.runIds().at(-1)}:job.txt`),
  };
}

const DONE_AT_ONCE = { code: 0, tasks: [{ id: 'job', status: 'DONE', attempts: 1 }] };

const testOf = (name: string, value: number) =>
  `import assert from 'node:assert';\nimport test from 'node:test';\n` +
  `test('${name} is ${value}', async () => assert.equal((await import('../${name}.mjs')).default, ${value}));\n`;

const VERIFIED = {
  stack: 'node',
  gates: { ...GREEN_GATES, test: ['node', '--test'] },
  verification: { enabled: true, mutation: { enabled: false }, fit: { enabled: false } },
};

describe('a run on workers', () => {
  it('is examined there, and a second run finds the counterexample in the cache', async () => {
    const examiner = `echo >> "$0/asked"; cp "$0/edge" edge.test.mjs
      if grep -q 2 n.mjs; then echo '{"verdict":"accept"}'
      else echo '{"verdict":"reject","counterexamples":[{"file":"edge.test.mjs","requirement":"export two"}]}'; fi`;
    const project = dagProject([{ id: 'n', subtask_prompt: 'Let n.mjs export two.' }]);
    project.env.TEMPORAL_NAMESPACE = NAMESPACE;
    const { agents } = withAgent('echo "export default $ALEMBIC_ATTEMPT;" > n.mjs');
    project.commit({
      '../edge': testOf('n', 2).replace('../', './'),
      'alembic.config.json': {
        gates: VERIFIED.gates,
        agents: { ...agents, judge: { command: ['sh', '-c', examiner, project.outside] } },
        verification: { examiner: { agent: 'judge' } },
      },
    });
    const examination = { outcome: 'accepted', counterexamples: [{ file: { path: 'edge.test.mjs' } }] };
    for (const _ of ['paid', 'cached']) {
      const report = await startRun(project, '--yes', ...fleet.flags).report();
      expect(report).toMatchObject({ code: 0, tasks: [{ attempts: 2, examination }] });
      expect(project.read('../asked')).toBe('\n\n');
    }
  });

  it('gives the same tree as a local run of the same plan, and `diff` finds no difference', async () => {
    const agent = `case $ALEMBIC_ROLE in plan) echo '{"word":"marzipan"}';;
      *) echo "export default $ALEMBIC_ATTEMPT;" > $ALEMBIC_TASK_ID.mjs;; esac`;
    const project = createProject({
      'app/alembic.config.json': { ...VERIFIED, ...withAgent(agent) },
      'app/GOAL.md': '# Two numbers\n',
      'app/validation-contract.md': '### VAL-NUM-001: The numbers exist\n',
      'app/test/one.test.mjs': testOf('one', 1),
      'app/test/two.test.mjs': testOf('two', 2),
      'app/alembic.plan.ts': `export async function run(h) {
        const { word } = await h.agent('Say a word. ' + 'Padding. '.repeat(300000), { schema: { type: 'object', required: ['word'] } });
        await h.mission({ units: [
          { id: 'one', prompt: word, tests: ['test/one.test.mjs'], proof: ['test -s one.mjs'] },
          { id: 'two', prompt: word, tests: ['test/two.test.mjs'], proof: ['test -s two.mjs'], dependsOn: ['one'], fulfills: ['VAL-NUM-001'] },
        ] });
      }`,
    });
    project.env.TEMPORAL_NAMESPACE = NAMESPACE;
    const inApp = async (...args: string[]) => {
      const { stdout, stderr, exitCode } = await project.start([...args, '--json'], { cwd: 'app' });
      expect(exitCode, stderr + stdout).toBe(0);
      return JSON.parse(stdout);
    };
    const runPlan = (...flags: string[]) => inApp('run', '--plan', 'alembic.plan.ts', '--yes', '--offline', ...flags);
    const remoteRefs = () => fleet.git('for-each-ref', '--format=%(refname)').split('\n').filter(Boolean);
    const earlier = remoteRefs();
    const local = await runPlan('--no-cache');
    const remote = await runPlan('--no-cache', ...fleet.flags);

    expect(remote.tasks).toMatchObject([{ attempts: 1 }, { attempts: 2 }]);
    const treeOf = ({ run }: typeof local) => project.git('rev-parse', `${run.branch}^{tree}`);
    expect(treeOf(remote)).toBe(treeOf(local));
    expect(await inApp('diff', local.run.id, remote.run.id)).toMatchObject({ same: true, differences: [] });
    await inApp('audit', remote.run.id);

    const journal = project.read(`app/.alembic/runs/${remote.run.id}/events.jsonl`).trim().split('\n');
    const outcomes = journal
      .map((line) => JSON.parse(line))
      .filter(({ type }) => /^(agent|checks)\.finished/.test(type));
    expect(outcomes.length).toBeGreaterThan(6);
    for (const { data } of outcomes) expect(workers.some(({ identity }) => identity.test(data.worker))).toBe(true);
    expect(remoteRefs()).toEqual([...earlier, `refs/alembic/bases/${project.git('rev-parse', 'HEAD')}`].sort());
  });

  it("keeps secrets out of Temporal and the remote, and held-out tests out of an agent's reach", async () => {
    const coordinatorKey = 'sk-coordinator-fedcba9876543210';
    const agent = `echo "key $MODEL_API_KEY, namespace [$TEMPORAL_NAMESPACE], sk-coordinator-$(echo fedcba)9876543210"
      { git cat-file --batch-all-objects --batch; cat $(find . -type f); } 2>/dev/null | grep -ac 'one is [3]'
      echo "export default $ALEMBIC_ATTEMPT; // built" > one.mjs
      if [ $ALEMBIC_ATTEMPT = 1 ]; then echo "$MODEL_API_KEY" > leak.txt; fi`;
    const visible = testOf('one', 0).replace('assert.equal', 'assert.notEqual');
    const project = dagProject(
      [{ id: 'one', tests: ['test/one.test.mjs'] }],
      { ...VERIFIED, verification: { ...VERIFIED.verification, heldOut: '../hidden' }, ...withAgent(agent) },
      { 'test/one.test.mjs': visible, '../hidden/one/test/hidden.test.mjs': testOf('one', 3) },
    );
    const flags = ['--temporal', fleet.address, '--remote', fleet.http.url];
    const env = { DEPLOY_TOKEN: coordinatorKey, TEMPORAL_NAMESPACE: NAMESPACE };
    const run = await project.start(['run', '--yes', '--json', ...flags], { env });

    expect(JSON.parse(run.stdout).tasks, run.stderr).toMatchObject([{ status: 'DONE', attempts: 3 }]);
    const calls = eventsOf(project, 'agent.finished').map(({ outcome }) => outcome);
    expect(calls[0].work).toMatchObject({ files: ['one.mjs'], leaks: [{ file: 'leak.txt', name: 'MODEL_API_KEY' }] });
    const heldOut = eventsOf(project, 'checks.finished')
      .flatMap(({ runs }) => runs)
      .filter(({ kind }) => kind === 'held-out');
    expect(heldOut.map(({ result }) => result.status)).toEqual(['failed', 'passed']);
    expect(calls[2].excerpt).toBe('key [redacted MODEL_API_KEY], namespace [], [redacted DEPLOY_TOKEN]\n0');

    const payloads = await payloadsOf(project);
    // A request and a result each for the base check, three agent calls and two trials.
    expect(payloads).toHaveLength(12);
    for (const payload of payloads) expect(payload).toMatch(/^\{("version".{0,400}|"label".{0,120})\}$/);
    const onRemote = allObjectsIn(fleet.remote);
    const record = execaSync('sh', ['-c', 'cat events.jsonl blobs/*'], { cwd: project.runDir() }).stdout;
    for (const text of [payloads.join(), onRemote, record, run.stdout, run.stderr]) {
      for (const secret of [WORKER_KEY, GIT_PASSWORD]) expect(text).not.toContain(secret);
    }
    expect(record).not.toContain(coordinatorKey);
    expect(record).toContain(fleet.http.bare);
    expect(allObjectsIn(project.root)).not.toContain('one is 3');
    for (const { folder } of workers) {
      expect(execaSync('grep', ['-rl', 'one is 3', folder], { reject: false }).stdout).toBe('');
    }
  });

  it('says so while a queue has no worker, routes by kind, and fills the cache of the coordinator', async () => {
    const project = heldProject({ taskQueues: { agent: 'models' } });
    project.release(1);
    const run = startRun(project, '--yes', ...fleet.flags);
    await run.says('no worker is taking work from the task queue "models"');
    const special = await fleet.startWorker('cy', { queue: 'models' });

    expect(await run.report()).toMatchObject(DONE_AT_ONCE);
    expect(eventsOf(project, 'agent.finished')[0].worker).toMatch(special.identity);
    expect(eventsOf(project, 'checks.finished')[0].worker).not.toMatch(special.identity);
    expect(await special.kill('SIGTERM')).toMatchObject({
      exitCode: 0,
      stdout: expect.stringMatching(/after 1 effect$/),
    });

    expect(await startRun(project, '--yes', ...fleet.flags).report()).toMatchObject(DONE_AT_ONCE);
    expect([project.landed(), project.calls().length]).toEqual(['cy', 1]);
  });

  it('stops, using no attempt, when a worker cannot fetch what was sent, and goes on when that is fixed', async () => {
    const project = heldProject();
    project.release(1);
    project.git('init', '-q', '--bare', '../other.git');
    const stopped = await project.alembic('run', '--yes', '--temporal', fleet.address, '--remote', '../other.git');
    expect(stopped).toMatchObject({
      code: 1,
      output: expect.stringMatching(/on worker .*cannot be fetched.*--remote/s),
    });
    expect(await project.json('run', '--resume', 'latest', '--remote', fleet.remote)).toMatchObject(DONE_AT_ONCE);
  });
});

describe('a fault in the middle of a run', () => {
  it('a killed coordinator reattaches to the running agent, which is called once', async () => {
    const project = heldProject();
    const first = startRun(project, '--yes', ...fleet.flags);
    const { who } = await project.call(1);
    await first.kill();
    const second = startRun(project, '--resume', 'latest');
    await until(() => agentClaimsOf(project).length === 2);
    expect((await second.kill('SIGTERM')).stderr).toContain('workers may go on with 1 effect');

    // This time it finishes while no coordinator is there.
    project.release(1);
    await workflowOf(project, agentClaimsOf(project)[0]).result();
    expect(await startRun(project, '--resume', 'latest').report()).toMatchObject(DONE_AT_ONCE);
    expect([project.landed(), project.calls().length]).toEqual([who, 1]);
  });

  it('a frozen worker is given up, and its late result is refused', async () => {
    const project = heldProject();
    const run = startRun(project, '--yes', ...fleet.flags);
    const frozen = await project.call(1);
    frozen.worker.child.kill('SIGSTOP');
    onTestFinished(() => void frozen.worker.child.kill('SIGCONT'));
    project.release(1);
    const other = await project.call(2);

    const [claim] = agentClaimsOf(project);
    frozen.worker.child.kill('SIGCONT');
    const ending = new RegExp(`${workflowOf(project, claim).workflowId}: (finished|stopped)`);
    await until(() => ending.test(frozen.worker.output()));
    expect(eventsOf(project, 'agent.finished')).toEqual([]);
    project.release(2);

    expect(await run.report()).toMatchObject(DONE_AT_ONCE);
    expect(other.who).not.toBe(frozen.who);
    expect(project.landed()).toBe(other.who);
    expect(eventsOf(project, 'agent.finished')).toMatchObject([
      { worker: expect.stringMatching(other.worker.identity) },
    ]);
    expect(fleet.git('for-each-ref', `refs/alembic/parcels/${project.runIds()[0]}`)).toBe('');
  });

  it('a killed server is waited for, and the answer that was made meanwhile is kept', async () => {
    const project = heldProject();
    const run = startRun(project, '--yes', ...fleet.flags);
    const { who, worker } = await project.call(1);
    await server.kill();
    await run.says(`cannot reach the Temporal server at ${fleet.address}`);
    project.release(1);
    await worker.says(`${workflowOf(project, agentClaimsOf(project)[0]).workflowId}: finished`);
    // Temporal never hears of the answer, as after an outage of any length.
    worker.child.kill('SIGSTOP');
    onTestFinished(() => void worker.child.kill('SIGCONT'));
    server = await fleet.startServer();

    expect(await run.report()).toMatchObject(DONE_AT_ONCE);
    expect([project.landed(), project.calls().length]).toEqual([who, 1]);
  });

  it("Ctrl-C and `cancel` stop a worker's agent, whether or not the coordinator lives", async () => {
    const project = heldProject();
    const interrupted = startRun(project, '--yes', ...fleet.flags);
    const first = await project.call(1);
    expect((await interrupted.kill('SIGINT')).exitCode).toBe(130);
    await until(() => !isRunning(first.pid));

    const cancelled = startRun(project, '--resume', 'latest');
    const second = await project.call(2);
    await project.alembic('cancel', 'latest');
    expect((await cancelled.report()).run.status).toBe('CANCELLED');
    await until(() => !isRunning(second.pid));

    const killed = startRun(project, '--yes', ...fleet.flags);
    const third = await project.call(3);
    await killed.kill();
    expect(await project.json('cancel', 'latest')).toMatchObject({ code: 0, stderr: '' });
    await until(() => !isRunning(third.pid));
    expect(eventsOf(project, 'agent.finished')).toEqual([]);
  });

  // These two come last, because each ends a worker.
  it("a killed worker's effect runs on the other, and uses no attempt", async () => {
    const project = heldProject();
    project.release(2);
    const run = startRun(project, '--yes', ...fleet.flags);
    const killed = await project.call(1);
    await killed.worker.kill();

    const report = await run.report();
    expect(report).toMatchObject(DONE_AT_ONCE);
    expect(run.output()).toContain('an agent call of task "job" was lost (its worker fell silent)');
    expect(project.landed()).toBe(workers.find(({ name }) => name !== killed.who)?.name);
    expect((await project.alembic('audit', 'latest')).code).toBe(0);
  });

  it('a worker that is told to stop ends its agent and gives the effect back', async () => {
    const project = heldProject();
    const run = startRun(project, '--yes', ...fleet.flags);
    const { worker, pid } = await project.call(1);
    expect((await worker.kill('SIGTERM')).exitCode).toBe(0);
    expect(isRunning(pid)).toBe(false);

    project.release(2);
    await fleet.startWorker('di');
    expect(await run.report()).toMatchObject(DONE_AT_ONCE);
    expect(project.landed()).toBe('di');
  });
});
