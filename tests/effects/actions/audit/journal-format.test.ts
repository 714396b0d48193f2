import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { auditHistory } from '../../../../src/core/reports/audit/history.js';
import { EVENTS } from '../../../../src/core/schema/events/table.js';
import { upcast } from '../../../../src/core/schema/formats.js';
import { createProject, dagProject, type Project } from '../../../support/project.js';

const ROOT = process.cwd();
const page = readFileSync(join(ROOT, 'docs/journal.md'), 'utf8');
const script = /^```js\n(.*?)^```/ms.exec(page)?.[1] ?? '';

const FIXTURES = join(ROOT, 'journal-fixtures');
const fixtures = (existsSync(FIXTURES) ? readdirSync(FIXTURES) : []).filter((name) =>
  existsSync(join(FIXTURES, name, 'events.jsonl')),
);

function verify(project: Project, journal: string) {
  project.write({ '../verify.mjs': script });
  return spawnSync(process.execPath, ['verify.mjs', journal], { cwd: project.outside, encoding: 'utf8' });
}

it('lists every type of event, and no other', () => {
  const listed = [...page.slice(page.indexOf('\n## Events')).matchAll(/^\| `([\w.]+)` +\|/gm)].map(([, type]) => type);
  expect(listed.sort()).toEqual(Object.keys(EVENTS).sort());
});

it('has a program that reads a journal through the exports', () => {
  const [, example] = [...page.matchAll(/^```js\n(.*?)^```/gms)].map(([, text]) => text);
  const args = ['--input-type=module', '-', join(FIXTURES, fixtures[0], 'events.jsonl')];
  const { stdout } = spawnSync(process.execPath, args, { cwd: ROOT, input: example, encoding: 'utf8' });
  expect(stdout).toMatch(/^1 run\.started\n.*\n[A-Z]+\n$/s);
});

it("has a script that finds a real journal's head, and a changed line, with no code of ours", async () => {
  const project = dagProject([{ id: 'café', title: '日本語' }]);
  await project.alembic('execute', '--complete', 'café');
  const journal = join(project.runDir(), 'events.jsonl');
  expect(script.match(/(?<=from ').*(?=')/g)).toEqual(['node:crypto', 'node:fs']);
  expect(verify(project, journal)).toMatchObject({ status: 0, stdout: `${project.events().at(-1).hash}\n` });

  project.write({ [journal]: project.read(journal).replace('日本語', '日本') });
  expect(verify(project, journal)).toMatchObject({ status: 1, stderr: 'line 2 is damaged\n' });
});

it.each(fixtures)('has a script that verifies the fixture %s, whose history is sound', (name) => {
  const journal = join(FIXTURES, name, 'events.jsonl');
  const entries = readFileSync(journal, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(verify(createProject({}, { git: false }), journal)).toMatchObject({
    status: 0,
    stdout: `${entries.at(-1).hash}\n`,
  });
  expect(auditHistory(entries.map(upcast)).faults).toEqual([]);
});
