import { describe, expect, it } from 'vitest';
import type { Refusal } from '../../../src/core/base/refusal.js';
import { chosenStack, resolveToolchain, type StackChoice } from '../../../src/core/formats/stacks/resolve.js';
import { LOCK_FILES, setupCommand } from '../../../src/core/formats/stacks/setup.js';
import { inferStack, STACKS } from '../../../src/core/formats/stacks/stacks.js';
import { Toolchain } from '../../../src/core/schema/values/toolchain.js';
import { told } from '../../support/stories.js';

const project = (files: string[] = [], packageJson = {}, programs = ['python']) => ({
  hasFile: (path: string) => files.includes(path),
  hasProgram: (name: string) => programs.includes(name),
  packageJson,
});
const toolchainOf = (choice: StackChoice, facts = project()) => Toolchain.parse(resolveToolchain(choice, facts));
const refusalOf = (choice: StackChoice) => told(resolveToolchain(choice, project()) as Refusal);

it.each([
  ['node', 'node', 'tsc --noEmit'],
  ['node-nestjs', 'node', 'tsc --noEmit'],
  ['vue', 'node', 'vue-tsc --noEmit'],
  ['python', 'python', 'mypy .'],
  ['go', 'go', undefined],
  ['rust', 'rust', undefined],
  ['rust-leptos', 'rust', undefined],
  ['php-laravel', 'php', 'phpstan analyse --no-progress'],
])('knows the language and the type checker of %s', (stack, language, checker) => {
  const { type, ...rest } = toolchainOf({ stack: ` ${stack.toUpperCase()} ` }, project(['tsconfig.json']));
  expect([rest.stack, rest.language, type?.join(' ')]).toEqual([stack, language, checker]);
});

it('checks no types in plain JavaScript', () => expect(toolchainOf({ stack: 'node' }).type).toBeUndefined());

it("lets the config's own commands win, and needs no stack beside all three", () => {
  const gates = { build: ['b'], test: ['t'], lint: ['l'], type: ['y'] };
  const own = { ...gates, lint: [['l']], testReport: '*.xml', setup: ['make'] };
  const choice = { gates, testReport: '*.xml', setup: ['make'] };
  expect(toolchainOf({ ...choice, stack: 'python' })).toEqual({ ...own, stack: 'python', language: 'python' });
  expect(toolchainOf({ ...choice, stack: 'zig' })).toEqual(own);
});

it('says which gates are missing, and what the stacks are', () => {
  const ways = `set "stack" to one of ${[...STACKS.keys()].join(', ')}; or give "gates" a build, a test and a lint command`;
  expect(refusalOf({ stack: 'zig' })).toBe(`bad-input: unknown stack "zig" | ${ways}`);
  for (const missing of ['build', 'test', 'lint']) {
    expect(refusalOf({ gates: { build: ['b'], test: ['t'], lint: ['l'], [missing]: undefined } })).toBe(
      `bad-input: no stack is set, and "gates" has no ${missing} command | ${ways}`,
    );
  }
});

it('knows which key named the stack, for an error to point at', () => {
  const choices = [{ stack: 'a' }, { structure: 'mcp-server' }, { backend: 'b' }, { frontend: 'c' }, {}];
  expect(choices.map((choice) => chosenStack(choice)?.key)).toEqual([
    'stack',
    'mcpLanguage',
    'backend',
    'frontend',
    undefined,
  ]);
});

describe('a Node project', () => {
  const commands = (...facts: Parameters<typeof project>) => {
    const { build, test, lint } = toolchainOf({ stack: 'node' }, project(...facts));
    return [build, test, ...lint].map((argv) => argv.join(' '));
  };

  it('must keep the scripts that it has, and may gain the others', () => {
    expect(commands([])).toEqual(['npm run build --if-present', 'npm test', 'npm run lint --if-present']);
    expect(commands(['bun.lock'], { scripts: { lint: 'x' } })).toEqual([
      'npm run build --if-present',
      'bun run test',
      'bun run lint',
    ]);
  });

  it('goes by its lock file when it declares a package manager that is unknown', () => {
    expect(commands(['yarn.lock'], { packageManager: 'cnpm@9' })[1]).toBe('yarn test');
  });
});

describe('a Python project', () => {
  const toolchain = (files: string[]) => toolchainOf({ stack: 'python' }, project(files, {}, []));

  it("runs every gate in uv's environment, which has a `python` whatever the machine has", () => {
    const { build, test, lint, type = [] } = toolchain(['uv.lock']);
    expect([build, test, ...lint, type].map((argv) => argv.slice(0, 3).join(' '))).toEqual(
      ['python', 'pytest', 'ruff', 'mypy'].map((tool) => `uv run ${tool}`),
    );
  });

  it("compiles its own files, and not other people's", () => {
    const skipped = new RegExp(toolchain([]).build.at(-1) ?? '');
    const paths = ['./app.py', './src/app.py', './.venv/lib.py', './venv/lib.py', './web/node_modules/lib.py'];
    expect(paths.filter((path) => !skipped.test(path))).toEqual(['./app.py', './src/app.py']);
  });
});

it.each([
  [['package.json', 'artisan'], 'php-laravel'],
  [['package.json', 'Cargo.toml'], 'rust'],
  [['package.json', 'pyproject.toml'], 'python'],
  [['setup.py'], 'python'],
  [['package.json', 'requirements.txt'], 'node'],
  [['requirements.txt'], 'python'],
  [['pytest.ini'], 'python'],
  [['README.md'], undefined],
])('takes a project with %j for %s', (files, stack) => expect(inferStack(project(files))).toBe(stack));

it.each([
  ['node', 'pnpm-lock.yaml', 'pnpm install --frozen-lockfile'],
  ['node', 'yarn.lock', 'yarn install --frozen-lockfile'],
  ['node', 'bun.lock', 'bun install --frozen-lockfile'],
  ['node', 'bun.lockb', 'bun install --frozen-lockfile'],
  ['node', 'npm-shrinkwrap.json', 'npm ci --no-audit --no-fund'],
  ['python', 'uv.lock', 'uv sync'],
  ['python', 'poetry.lock', 'poetry install --no-interaction'],
  ['php-laravel', 'composer.lock', 'composer install --no-interaction'],
  ['python', 'package-lock.json', undefined],
])('in a %s project, finds %s and installs with: %s', (stack, lockFile, command) => {
  expect(LOCK_FILES).toContain(lockFile);
  expect(
    setupCommand(toolchainOf({ stack }, { ...project(), hasFile: (path) => path === lockFile }), [lockFile]),
  ).toEqual(command?.split(' '));
});

it("keeps to uv's lock file in set-up if a gate does", () => {
  const test = ['uv', 'run', '--locked', 'pytest'];
  expect(setupCommand({ language: 'python', test }, ['uv.lock'])).toEqual(['uv', 'sync', '--frozen']);
});

it('needs no Python installer that only the work brings in, and that the user lacks', () => {
  const setupWith = (lockFile: string, program: string) => {
    const facts = {
      hasFile: (path: string) => path === lockFile,
      hasProgram: (name: string) => name === program,
      packageJson: {},
    };
    return setupCommand(resolveToolchain({ stack: 'python' }, facts) as never, ['uv.lock']);
  };
  expect([setupWith('', ''), setupWith('', 'uv'), setupWith('uv.lock', '')]).toEqual([
    undefined,
    ['uv', 'sync'],
    ['uv', 'sync'],
  ]);
});
