import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, it } from 'vitest';
import { EVENTS } from '../../src/core/schema/events/table.js';
import { foldJournal, readJournal } from '../../src/index.js';
import { createProject, statusesOf } from '../support/project.js';

const FOLDERS = readdirSync('journal-fixtures').flatMap((name) => (/^v\d/.test(name) ? [name] : []));
const fileOf = (folder: string, name: string) => resolve('journal-fixtures', folder, name);
const expectedOf = (folder: string) => JSON.parse(readFileSync(fileOf(folder, 'expected.json'), 'utf8'));

it('has every type of event in some fixture', () => {
  const events = FOLDERS.flatMap((folder) => [...readJournal(fileOf(folder, 'events.jsonl'))]);
  const seen = new Set(events.map(({ type }) => type));
  expect(Object.keys(EVENTS).filter((type) => !seen.has(type))).toEqual([]);
});

describe.each(FOLDERS)('%s', (folder) => {
  it('folds to the state that its release printed, to which later ones may add', () => {
    expect(foldJournal(fileOf(folder, 'events.jsonl'))).toMatchObject(expectedOf(folder));
  });

  it('is sound as an exported bundle', async () => {
    const { head } = expectedOf(folder);
    const audit = await createProject({}, { git: false }).json('audit', fileOf(folder, 'run.tgz'), '--head', head.hash);
    expect(audit).toMatchObject({ code: 0, faults: [], head });
  });
});

it.each(FOLDERS.filter((name) => name.endsWith('unfinished-plan')))('resumes %s', async (folder) => {
  const project = createProject({}, { commit: false });
  project.git('fetch', '--update-head-ok', fileOf(folder, 'repository.bundle'), 'refs/*:refs/*');
  project.git('reset', '--hard');
  const { run, head } = expectedOf(folder);
  for (const name of ['events.jsonl', 'blobs']) {
    cpSync(fileOf(folder, name), join(project.runDir(run.id), name), { recursive: true });
  }

  expect((await project.alembic('approve', run.id, '--task-id', 'terms')).code).toBe(0);
  const resumed = await project.json('run', '--resume', run.id);
  expect([resumed.code, statusesOf(resumed)]).toEqual([0, { greet: 'DONE', terms: 'DONE' }]);
  const calls = project.events().filter(({ seq, type }) => seq > head.seq && type === 'agent.requested');
  expect(calls.map(({ data }) => data.role).sort()).toEqual(['builder', 'plan', 'validator', 'validator']);
});
