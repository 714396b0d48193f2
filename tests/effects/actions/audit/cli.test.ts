import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { rechained } from '../../../core/reports/audit/forge.js';
import { createProject, dagProject, type Project, shellAgent, statusesOf } from '../../../support/project.js';

const WRITES =
  'echo "$ALEMBIC_TASK_ID" >> "$OUTSIDE/calls"; echo "export function $ALEMBIC_TASK_ID() { return 1; }" > "$ALEMBIC_TASK_ID.js"';
const CHAIN = [{ id: 'first' }, { id: 'second', depends_on: ['first'] }];
const agents = {
  default: shellAgent(WRITES),
  other: shellAgent('echo other >> "$OUTSIDE/calls"; echo other > other.txt'),
};

async function ran(tasks: object[] = CHAIN, gates: object = {}, options = {}) {
  const project = dagProject(tasks, { agents, gates }, {}, options);
  const report = await project.json('run', '--yes');
  expect(report.code, report.stderr).toBe(0);
  return { project, report };
}

const stampsOf = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) => [
    path,
    statSync(join(folder, path)).mtimeMs,
  ]);

const journalOf = (project: Project) => join(project.runDir(), 'events.jsonl');

it('audits a run without a trace, and finds damage to its journal, its blobs and its commits', async () => {
  const { project, report } = await ran(CHAIN, { test: ['sh', '-c', 'touch "$OUTSIDE/gate-ran"'] });
  const before = stampsOf(project.outside);
  const trailer = project.git('log', '-1', '--format=%(trailers:key=Alembic-Journal,valueonly)', report.run.branch);
  expect(await project.json('audit', 'latest', '--head', trailer)).toMatchObject({
    code: 0,
    ok: true,
    head: report.head,
    checked: { events: report.head.seq, commits: 2 },
    caveats: [expect.stringContaining('covers nothing after')],
  });
  expect((await project.alembic('audit', 'latest')).stdout).toContain('Not examined: first, second.');
  expect(stampsOf(project.outside)).toEqual(before);

  const [text, events] = [project.read(journalOf(project)), project.events()];
  const auditOf = (journal: string, ...flags: string[]) => {
    project.write({ [journalOf(project)]: journal });
    return project.json('audit', ...flags);
  };
  const landing = events.findLast(({ type }) => type === 'task.landed');
  expect(await auditOf(text.replace(landing.hash, trailer))).toMatchObject({
    code: 8,
    stderr: expect.stringContaining(`at line ${landing.seq}`),
  });

  // The chain of a rewritten journal holds, but the commits name the old one.
  const rewritten = await auditOf(rechained(events.map((event) => ({ ...event, actor: 'somebody else' }))));
  expect(rewritten).toMatchObject({ code: 8, faults: [{ rule: 'commits' }, { rule: 'commits', line: landing.seq }] });

  const secondBegins = events.find(({ type, data }) => type === 'effect.claimed' && data.task === 'second').seq;
  const cut = rechained(events.slice(0, secondBegins));
  expect((await auditOf(cut)).faults).toMatchObject([{ rule: 'head', message: expect.stringContaining('cut off') }]);

  const unearned = { ...landing, seq: secondBegins + 1, more: 0, data: { ...landing.data, effect: undefined } };
  const forged = await auditOf(rechained([...events.slice(0, secondBegins), unearned]));
  expect(forged.code).toBe(8);
  expect(forged.stderr).toContain(`line ${unearned.seq} (evidence): task "second" is DONE without evidence`);

  const submitted = events.find(({ type }) => type === 'agent.finished');
  project.write({ [join(project.runDir(), 'blobs', submitted.data.outcome.work.patch.slice(7))]: 'another patch' });
  expect((await auditOf(text)).faults).toMatchObject([{ rule: 'blobs', line: submitted.seq }]);
  expect((await project.alembic('export', '--out', '../run.tgz')).code).toBe(8);
});

it("lets a stranger run a bundle's checks again, and catches a pass that was not earned", async () => {
  // It passes for a reason that is not in the tree, which is what a forged pass looks like from outside.
  const proof = 'test -f second.js && test -z "$AUDITOR_TOKEN" && test ! -e "$OUTSIDE/strict"';
  const { project, report } = await ran([{ id: 'first' }, { id: 'second', depends_on: ['first'], proof: [proof] }]);
  const stranger = createProject({}, { git: false });
  const [bundle, temp] = [join(stranger.outside, 'run.tgz'), join(stranger.outside, 'temp')];
  mkdirSync(temp);
  Object.assign(stranger.env, { TMPDIR: temp, AUDITOR_TOKEN: 'Kept-from-the-bundle-1' });
  expect(await project.json('export', 'latest', '--out', bundle)).toMatchObject({ code: 0, head: report.head });
  expect(await stranger.json('replay', bundle)).toMatchObject({ code: 0, stateHash: report.stateHash });
  expect(execFileSync('tar', ['tzf', bundle], { encoding: 'utf8' })).toMatch(
    /^events.jsonl\n(blobs\/\w+\n)+objects.pack\n$/,
  );
  rmSync(project.root, { recursive: true });

  const unasked = await stranger.alembic('audit', bundle, '--rerun');
  expect(unasked).toMatchObject({ code: 2, stderr: expect.stringContaining('--yes') });
  expect(unasked.stdout).toContain(`proof: ${proof}`);
  expect(await stranger.json('audit', bundle, '--rerun', '--yes', '--head', report.head.hash)).toMatchObject({
    code: 0,
    checked: { commits: 2 },
    rerun: { checks: 12, disagreements: [] },
  });

  writeFileSync(join(stranger.outside, 'strict'), '');
  expect(await stranger.json('audit', bundle, '--rerun', '--yes')).toMatchObject({
    code: 1,
    ok: false,
    rerun: { disagreements: [{ task: 'second', check: 'proof', recorded: 'passed', found: 'failed' }] },
  });
  expect([readdirSync(stranger.root), readdirSync(temp)]).toEqual([[], []]);
});

it('fails the rerun of a journal in which a failed check was rewritten into a pass', async () => {
  // Work that changes nothing lands no commit, so no trailer can give the forgery away.
  const project = dagProject([{ id: 'a' }, { id: 'b' }], {
    gates: { lint: ['false'] },
    verification: { enabled: false },
  });
  expect((await project.alembic('execute', '--complete', 'a')).code).toBe(1);
  const events = project.events();
  const [finished, verdict] = ['checks.finished', 'verdict.reached'].map((name) =>
    events.find(({ type }) => type === name),
  );
  finished.data.runs[2].result = { status: 'passed', summary: 'fine' };
  const { task, attempt, trial } = verdict.data;
  const passed = { ...verdict, more: 1, data: { task, attempt, trial, action: 'DONE', reason: '', saturated: false } };
  const landed = {
    ...verdict,
    seq: verdict.seq + 1,
    type: 'task.landed',
    data: { task, trial, rev: events[0].data.base },
  };
  project.write({
    [journalOf(project)]: rechained([...events.slice(0, -2), { ...finished, more: 2 }, passed, landed]),
  });

  expect(await project.json('export', '--out', '../run.tgz')).toMatchObject({ code: 0 });
  expect((await project.json('status')).tasks[0].status).toBe('DONE');
  for (const record of ['latest', '../run.tgz']) {
    const { code, stdout } = await project.alembic('audit', record, '--rerun', '--yes');
    expect([code, stdout]).toEqual([
      1,
      expect.stringMatching(/lint on tree \w+ is recorded as passed \(line \d+\), but is failed/),
    ]);
  }
});

it('forks a run, which acts only when resumed and pays for nothing twice', async () => {
  const { project, report } = await ran();
  const [parent, journal] = [report.run.id, project.read(journalOf(project))];
  const calls = () => readFileSync(join(project.outside, 'calls'), 'utf8').trim().split('\n');
  const events = project.events();
  const landed = events.find(({ type }) => type === 'task.landed');

  const same = await project.json('fork', parent, '--at', String(landed.seq));
  expect(same.run.parent).toEqual({ id: parent, seq: landed.seq + landed.more });
  expect(statusesOf(same)).toEqual({ first: 'DONE', second: 'RUNNING' });
  const other = await project.json('fork', parent, '--at', String(landed.seq), '--agent', 'other', '--budget-usd', '3');
  expect(calls()).toEqual(['first', 'second']);

  for (const { run } of [same, other]) expect((await project.alembic('run', '--resume', run.id)).code).toBe(0);
  expect(calls()).toEqual(['first', 'second', 'other']);
  expect(project.read(join(project.runDir(parent), 'events.jsonl'))).toBe(journal);
  expect(project.git('rev-parse', report.run.branch)).toBe(report.run.commit);

  expect(await project.alembic('diff', parent, same.run.id)).toMatchObject({ code: 0 });
  const diff = await project.json('diff', parent, other.run.id);
  expect(diff.code).toBe(1);
  expect(diff.differences.map(({ where }: { where: string }) => where)).toEqual(
    expect.arrayContaining(['run, flags.agent', 'task second, attempt 1, patch', 'run, final tree']),
  );
  rmSync(project.runDir(parent), { recursive: true });
  expect(await project.json('audit', other.run.id)).toMatchObject({ code: 0, checked: { commits: 2 } });
  expect(await project.json('fork', 'latest', '--at', '9999')).toMatchObject({ code: 2 });
  expect(await project.json('fork', 'latest', '--agent', 'nobody')).toMatchObject({ code: 2 });
  expect(project.runIds()).toHaveLength(2);
});

it('says which task changed a file, draws what it changed, and filters the log', async () => {
  const { project } = await ran();
  mkdirSync(join(project.root, 'docs'));
  const why = await project.start(['why', '../second.js'], { cwd: 'docs' });
  expect(why.stdout).toMatch(
    /Task second added second.js: attempt 1 landed as \w+ .*\nThe evidence is for tree .*\n {2}build passed/,
  );
  expect(await project.json('why', 'first')).toMatchObject({ task: { status: 'DONE' }, checks: { length: 4 } });
  expect(await project.json('why', 'alembic.dag.yaml')).toMatchObject({ code: 0, changes: [] });
  expect(await project.json('why', 'secnod')).toMatchObject({ code: 2, error: { hint: 'did you mean "second"?' } });

  const { edges } = await project.json('graph');
  expect(edges.map(({ id }: { id: string }) => id).filter((id: string) => id.includes('second'))).toEqual([
    'depends_on:task:second->task:first',
    'implements:task:second->file:second.js',
    'contains:file:second.js->code_symbol:second.js::second',
    'implements:task:second->code_symbol:second.js::second',
    'edge:second:verified_by',
  ]);

  const { stdout } = await project.alembic(
    'log',
    journalOf(project),
    '--task-id',
    'second',
    '--type',
    'verdict,task.landed',
    '--ndjson',
  );
  const lines = project.read(journalOf(project)).split('\n');
  expect(stdout.split('\n')).toEqual(
    lines.filter((line) => /"(verdict.reached|task.landed)".*"task":"second"/.test(line)),
  );
});
