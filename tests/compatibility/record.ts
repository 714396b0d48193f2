// `npm run fixtures` records each scenario that has no folder in journal-fixtures/ yet. It never writes one again.
import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, it } from 'vitest';
import { JOURNAL_VERSION } from '../../src/core/schema/events/table.js';
import { SCENARIOS } from './scenarios.js';

/** A gate's `detail` is a sentence for people, which a later release may word better. */
const withoutProse = (key: string, value: unknown) => (key === 'detail' ? undefined : value);

it.for(Object.entries(SCENARIOS))('has a fixture of %s', async ([name, play]) => {
  const folder = resolve(`journal-fixtures/v${JOURNAL_VERSION}-${name}`);
  if (!existsSync(folder)) {
    const project = await play();
    const { code: _, stderr: __, ...expected } = await project.json('replay', 'latest');
    expect(await project.alembic('export', 'latest', '--out', '../run.tgz')).toMatchObject({ code: 0 });
    mkdirSync(folder, { recursive: true });
    cpSync(join(project.outside, 'run.tgz'), join(folder, 'run.tgz'));
    cpSync(join(project.runDir(), 'events.jsonl'), join(folder, 'events.jsonl'));
    writeFileSync(join(folder, 'expected.json'), `${JSON.stringify(expected, withoutProse, 2)}\n`);
    if (name.startsWith('unfinished')) {
      cpSync(join(project.runDir(), 'blobs'), join(folder, 'blobs'), { recursive: true });
      project.git('bundle', 'create', join(folder, 'repository.bundle'), '--all');
    }
  }
  expect(existsSync(join(folder, 'expected.json'))).toBe(true);
});
