import { execa } from 'execa';
import { expect, it, onTestFinished } from 'vitest';
import { callsOf, projectAnswering } from '../core/workflows/forge/project.js';
import { CLI, type Project, until } from '../support/project.js';

/** Runs forge on a pseudo-terminal, and types `keys` at its question. */
async function forgeTyping(project: Project, args: string, keys: string) {
  const terminal = execa('script', ['-qec', `"${process.execPath}" "${CLI}" forge ${args}`, '/dev/null'], {
    cwd: project.root,
    env: project.env,
    extendEnv: false,
    reject: false,
  });
  onTestFinished(() => void terminal.kill());
  let screen = '';
  terminal.stdout.on('data', (chunk) => (screen += chunk));
  await until(() => screen.includes('Enter for: English.'));
  terminal.stdin.write(keys);
  return (await terminal).exitCode;
}

it('grill asks on a terminal, asks again after Ctrl-C, and revises the scope with the reply', async () => {
  const project = projectAnswering();
  expect(await forgeTyping(project, 'Greet', '\x03')).toBe(130);
  expect(await forgeTyping(project, '--resume latest', 'Português.\n')).toBe(0);
  expect(callsOf(project)).toMatch(/^grill grill research/);
  expect(project.read('../grill-2.prompt')).toContain('Português.');
  expect(project.read('scopes/greet/SCOPE.md')).toContain('## Answered by the user\n\n- In which language? Português.');
});
