// Runs that release 0.1 began, taken from the frozen fixtures.
import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { extract } from 'tar';
import { describe, expect, it } from 'vitest';
import { JOURNAL_VERSION } from '../../src/core/schema/events/table.js';
import { bytesInMemory } from '../../src/effects/store/journal/file.js';
import { readLines } from '../../src/effects/store/journal/read.js';
import { createProject, type Project, statusesOf } from '../support/project.js';

const fileOf = (fixture: string, name: string) => resolve('journal-fixtures', `v1-${fixture}`, name);
const journalOf = (fixture: string) => readFileSync(fileOf(fixture, 'events.jsonl'), 'utf8');
const storedIn = (fixture: string) =>
  journalOf(fixture)
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

function read(lines: object[]) {
  let previous = '';
  const chained = lines.map((line) => {
    const open = JSON.stringify({ ...line, hash: undefined }).slice(0, -1);
    previous = hash('sha256', previous + open);
    return `${open},"hash":"${previous}"}\n`;
  });
  return [...readLines(bytesInMemory('events.jsonl', Buffer.from(chained.join(''))))];
}

/** The project as it stood after the fixture's line `at`, with a fork from there as its latest run. */
async function forkedAt(fixture: string, at: number) {
  const project = createProject({}, { commit: false });
  const lines = storedIn(fixture);
  const { id, base } = lines[0].data;
  mkdirSync(project.runDir(id), { recursive: true });
  await extract({ file: fileOf(fixture, 'run.tgz'), cwd: project.runDir(id) });
  const pack = readFileSync(join(project.runDir(id), 'objects.pack'));
  execFileSync('git', ['unpack-objects', '-q'], { cwd: project.root, env: project.env, input: pack });
  project.write({ '.alembic/.gitignore': '*\n' });
  project.git('reset', '--hard', base.commit);
  const landed = lines.findLast(({ seq, type }) => seq <= at && type === 'task.landed');
  if (landed) project.git('read-tree', '--reset', '-u', landed.data.rev.tree);
  const fork = await project.json('fork', id, '--at', String(at));
  expect(fork.code).toBe(0);
  return { project, id: fork.run.id };
}

async function expectSoundAndMixed(project: Project, id: string, fixture: string) {
  const lines = project.events(id);
  const old = lines.findIndex(({ type }) => type === 'run.forked');
  expect(lines.map(({ v }) => v)).toEqual(lines.map((_, index) => (index < old ? 1 : JOURNAL_VERSION)));
  const oldText = `${journalOf(fixture).split('\n').slice(0, old).join('\n')}\n`;
  expect(project.read(join(project.runDir(id), 'events.jsonl')).startsWith(oldText)).toBe(true);
  await project.alembic('export', id, '--out', '../run.tgz');
  const auditor = createProject({}, { git: false });
  const audit = await auditor.json('audit', join(project.outside, 'run.tgz'), '--rerun', '--yes');
  expect(audit).toMatchObject({ code: 0, faults: [] });
}

describe('a run of format 1 is forked, finished, and rerun from its bundle', () => {
  it('by execute', async () => {
    const { project, id } = await forkedAt('execute', 31);
    expect((await project.alembic('approve', id, '--task-id', 'legal')).code).toBe(0);
    for (const task of ['docs', 'rival', 'dropped', 'legal']) {
      project.write({ [`${task}.txt`]: task });
      expect(await project.alembic('execute', '--complete', task)).toMatchObject({ code: 0 });
    }
    expect((await project.json('status', id)).run.status).toBe('DONE');
    await expectSoundAndMixed(project, id, 'execute');
  });

  it('by run, from the middle of a check', async () => {
    const at = storedIn('unfinished-plan').find(({ type }) => type === 'checks.requested').seq;
    const { project, id } = await forkedAt('unfinished-plan', at);
    await project.alembic('approve', id, '--task-id', 'terms');
    const resumed = await project.json('run', '--resume', id, '--yes');
    expect([resumed.code, statusesOf(resumed)]).toEqual([0, { greet: 'DONE', terms: 'DONE' }]);
    await expectSoundAndMixed(project, id, 'unfinished-plan');
  });
});

describe('a line of format 1', () => {
  it.each(['dag', 'execute', 'forge', 'plan'])('keeps in %s all that a digest covers', (fixture) => {
    const digested = ({ v, data }: ReturnType<typeof JSON.parse>) => {
      const { scope, tasks, definition, checks, waives, baseline, args, milestones } = data;
      const terms = [scope?.toolchain, scope?.settings.gateTimeoutSeconds];
      return [v, terms, tasks, definition, checks, waives, baseline, args, milestones];
    };
    expect(read(storedIn(fixture)).map(digested)).toEqual(storedIn(fixture).map(digested));
  });

  it('may not follow a newer one', () => {
    const lines = storedIn('execute');
    lines[4].v = JOURNAL_VERSION;
    expect(() => read(lines)).toThrow(`line 6: it has version 1, after a line of version ${JOURNAL_VERSION}`);
  });

  it('may hold no key and no event that format 1 did not have', () => {
    const [start, declared] = storedIn('execute');
    expect(() => read([start, { ...declared, data: { ...declared.data, extra: 1 } }])).toThrow('"extra"');
    expect(() => read([start, { ...declared, type: 'task.new' }])).toThrow('version 1 has no event "task.new"');
  });

  it("is checked by schemas that take nothing from today's", () => {
    const folder = 'src/core/schema/v1';
    const sources = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'));
    const imports = sources.flatMap((source) => [...source.matchAll(/from '(.+)'/g)].map(([, from]) => from));
    expect([...new Set(imports.filter((from) => !from?.startsWith('./')))]).toEqual(['zod']);
  });
});
