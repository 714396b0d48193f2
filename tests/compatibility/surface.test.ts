import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import * as library from '../../src/index.js';
import { wholeProgram } from '../docs/cli-reference.js';
import { dagProject, withAgent } from '../support/project.js';

// What programs are written against. A line of these files may be added, and never changed or removed.

const pinned = (name: string, lines: string[]) =>
  expect(`${[...new Set(lines)].sort().join('\n')}\n`).toMatchFileSnapshot(`surface/${name}.txt`);

it('keeps the exports', async () => {
  const index = readFileSync('src/index.ts', 'utf8');
  const listed = [...index.matchAll(/^export (?:type \{([^}]*)\}|interface (\w+))/gm)];
  const types = listed.flatMap(([, names, name]) => name ?? names.split(',')).map((name) => `type ${name.trim()}`);
  await pinned('exports', [...Object.keys(library), ...types]);
});

it('keeps the commands and their flags', async () => {
  const { commands } = await wholeProgram();
  const lines = commands.flatMap((command) => [
    [command.name(), ...command.registeredArguments.map(({ required }) => (required ? '<>' : '[]'))].join(' '),
    ...command.options.map(({ flags }) => `${command.name()} ${flags.replace(/<.*>/, '<>')}`),
  ]);
  await pinned('commands', lines);
});

function shapeOf(value: unknown, path: string): string[] {
  if (Array.isArray(value))
    return value.length === 0 ? [`${path}[]`] : value.flatMap((item) => shapeOf(item, `${path}[]`));
  if (typeof value !== 'object' || value === null) return [`${path}: ${value === null ? 'null' : typeof value}`];
  return Object.entries(value).flatMap(([key, item]) => shapeOf(item, `${path}.${key}`));
}

it('keeps the shapes of the JSON, and the exit codes', async () => {
  const project = dagProject([{ id: 'a' }, { id: 'b', tier: 'T4', depends_on: ['a'] }], withAgent('echo a > a.txt'));
  const shapes: string[] = [];
  for (const line of [
    ...['validate', 'run --dry-run', 'run --yes', 'status', 'runs', 'replay latest', 'why a', 'why a.txt', 'graph'],
    ...['approve latest --task-id b', 'audit latest', 'export latest --out ../run.tgz', 'diff latest ../run.tgz'],
    ...[
      'fork latest',
      'cancel latest',
      'clean --dry-run',
      'execute --next',
      'execute --complete a',
      'execute --status',
    ],
    ...['execute --fail nothing', 'review', 'check --base HEAD', 'log latest --type task.landed'],
  ]) {
    const { code, stdout } = await project.alembic(...line.split(' '), '--json');
    shapes.push(`${line} exits ${code}`, ...shapeOf(JSON.parse(stdout), `${line} `));
  }
  await pinned('json', shapes);
}, 300_000);
