import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { parse } from 'jsonc-parser';
import { describe, expect, it } from 'vitest';
import { isRefusal } from '../../src/core/base/refusal.js';
import { parseConfig } from '../../src/core/formats/config.js';
import { parseDag } from '../../src/core/formats/dag/dag.js';
import { CLI, createProject, statusesOf } from '../support/project.js';
import { wholeProgram } from './cli-reference.js';

const PAGES = ['README.md', ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? [`docs/${name}`] : []))];
const FACTS = { hasFile: () => false, hasProgram: () => true, packageJson: {} };
const { commands } = await wholeProgram();

function blocksOf(page: string, language: RegExp) {
  const blocks = [...readFileSync(page, 'utf8').matchAll(/^```(\w*)\n(.*?)^```/gms)];
  return blocks.filter(([, name]) => language.test(name)).map(([, , text]) => text);
}

describe.each(PAGES)('%s', (page) => {
  const text = readFileSync(page, 'utf8');

  it('names only commands and flags that exist', () => {
    const inline = [...text.matchAll(/`(alembic [^`]+)`/g)].map(([, line]) => line);
    const typed = blocksOf(page, /^(sh|console)$/).flatMap((block) => block.match(/^(\$ )?alembic [^#|&;\n]+/gm) ?? []);
    const unknown = [...inline, ...typed].filter((line) => {
      const [name, ...words] = line.replace(/^(\$ )?alembic |"[^"]*"/g, '').split(/\s+/);
      const flags = commands.find((command) => command.name() === name)?.options.map(({ long }) => long);
      return !flags || words.some((word) => /^--\w/.test(word) && word !== '--help' && !flags.includes(word));
    });
    expect(unknown).toEqual([]);
  });

  it('shows configs and DAGs that load', () => {
    const configs = blocksOf(page, /^jsonc?$/).map((block) =>
      parseConfig(page, JSON.stringify({ stack: 'node', ...parse(block) }), FACTS),
    );
    const dags = blocksOf(page, /^yaml$/).flatMap((block) => (/^tasks:/m.test(block) ? [parseDag(page, block)] : []));
    expect([...configs, ...dags].filter(isRefusal)).toEqual([]);
  });

  it('links to files that exist', () => {
    const targets = [...text.matchAll(/\]\((?!https?:|#)([^)#\s]+)/g)].map(([, target]) => target);
    expect(targets.filter((target) => !existsSync(join(dirname(page), target)))).toEqual([]);
  });
});

it('runs the first run as it is written', async () => {
  const project = createProject({}, { git: false });
  cpSync('examples/durations', project.root, { recursive: true });
  project.write({ '../home/.gitconfig': '[user]\nname = Test\nemail = test@example.com\n' });
  const script = [`alembic() { "${process.execPath}" "${CLI}" "$@"; }`, ...blocksOf('docs/first-run.md', /^sh$/)];
  await execa('bash', ['-ec', script.join('\n')], { cwd: project.root, env: project.env, extendEnv: false });

  const [unattended, inEditor] = await Promise.all(project.runIds().map((id) => project.json('status', id)));
  expect(statusesOf(unattended)).toEqual({ parse: 'DONE', format: 'DONE', cli: 'DONE' });
  expect(statusesOf(inEditor)).toEqual({ parse: 'PENDING', format: 'DONE', cli: 'PENDING' });
}, 300_000);
