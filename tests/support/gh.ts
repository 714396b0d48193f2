import { join } from 'node:path';
import type { Project } from './project.js';

/** The flags and JSON fields of `gh help pr create`, `pr edit`, `pr list` and `repo view` that the stand-in knows. */
const SCRIPT = `#!/usr/bin/env node
const fs = require('node:fs');
const { parseArgs } = require('node:util');
const file = process.env.OUTSIDE + '/pulls.json';
const pulls = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : [];
const text = { type: 'string' };
const FLAGS = {
  'pr create': { head: text, base: text, title: text, 'body-file': text, draft: { type: 'boolean' } },
  'pr edit': { 'body-file': text },
  'pr list': { head: text, state: text, json: text },
  'repo view': { json: text },
};
const name = process.argv.slice(2, 4).join(' ');
const { values, positionals } = parseArgs({ args: process.argv.slice(4), options: FLAGS[name], allowPositionals: true });
const fail = (why) => { console.error(why); process.exit(1); };
if (fs.existsSync(process.env.OUTSIDE + '/logged-out')) fail('To get started with GitHub CLI, please run:  gh auth login');
const body = values['body-file'] && fs.readFileSync(values['body-file'] === '-' ? 0 : values['body-file'], 'utf8');
if (body?.length > 65536) fail('Body is too long');
if (name === 'repo view') console.log('{"owner":{"login":"upstream"}}');
if (name === 'pr list') console.log(JSON.stringify(pulls.filter(({ branch }) => branch === values.head)));
if (name === 'pr edit') pulls[positionals[0] - 1].body = body;
if (name === 'pr create') {
  const [branch, login] = values.head.split(':').reverse();
  const number = pulls.length + 1;
  const url = 'https://github.example/pull/' + number;
  pulls.push({ ...values, number, url, body, branch, state: 'OPEN', isCrossRepository: !!login, headRepositoryOwner: { login: login ?? 'upstream' } });
  console.log(url);
}
fs.writeFileSync(file, JSON.stringify(pulls));
if (name === 'pr create' && fs.existsSync(process.env.OUTSIDE + '/drop-answer')) fail('connection reset');
`;

/** Gives a project a bare `origin` that has its main branch, and a stand-in for `gh` that keeps pull requests in a file. */
export function withGitHub(project: Project) {
  const remote = join(project.outside, 'remote.git');
  project.git('init', '-q', '--bare', '-b', 'main', remote);
  project.git('remote', 'add', 'origin', remote);
  project.git('push', '-q', 'origin', 'main');
  project.write({ '../bin/gh': SCRIPT });
  project.env.PATH = `${join(project.outside, 'bin')}:${project.env.PATH}`;
  return {
    remote,
    pulls: () => (project.exists('../pulls.json') ? JSON.parse(project.read('../pulls.json')) : []),
    setPulls: (pulls: object[]) => project.write({ '../pulls.json': pulls }),
    tipOf: (branch: string) => project.git('ls-remote', remote, branch).split('\t')[0],
  };
}
