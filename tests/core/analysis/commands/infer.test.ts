import picomatch from 'picomatch';
import { describe, expect, it } from 'vitest';
import { inferCommands } from '../../../../src/core/analysis/commands/infer.js';
import { type Outcome, outcomeOf } from '../../../../src/core/analysis/commands/outcome.js';
import { showCommand } from '../../../../src/core/base/text.js';
import { setupCommand } from '../../../../src/core/formats/stacks/setup.js';
import { inferStack, type ProjectFacts } from '../../../../src/core/formats/stacks/stacks.js';

type Files = Record<string, string | object>;
/** What a command does, after a set-up. By default it passes. */
type World = (line: string, setup: string | undefined) => Outcome['is'] | undefined;

function factsOf(files: Files, missing: string[]): ProjectFacts {
  const paths = Object.keys(files);
  return {
    hasFile: (path) => paths.some((one) => one === path || one.startsWith(`${path}/`)),
    hasProgram: (name) => !missing.includes(name),
    readFile: (path) => (typeof files[path] === 'object' ? JSON.stringify(files[path]) : files[path]),
    filesNamed: (name) => paths.filter((path) => picomatch.isMatch(path, `**/${name}`, { dot: true })),
    packageJson: (files['package.json'] as object) ?? {},
  };
}

async function infer(files: Files, world: World = () => undefined, missing: string[] = []) {
  const facts = factsOf(files, missing);
  const tried: string[] = [];
  const { choice, notes } = await inferCommands(facts, inferStack(facts), (setup, use) =>
    use(async (argv) => {
      tried.push(showCommand(argv));
      return { is: world(showCommand(argv), setup?.join(' ')) ?? 'passes', why: 'did so' };
    }),
  );
  const commands = Object.entries({ setup: choice.setup, ...choice.gates, ...choice.checks });
  const gates = Object.fromEntries(
    commands.flatMap(([name, argv]) => (argv?.length ? [[name, showCommand(argv)]] : [])),
  );
  return { gates, tried, notes, choice };
}

const npm = (scripts: object, more = {}) => ({ 'package.json': { scripts, ...more } });
const workflow = (steps: (string | object)[], on: unknown = ['push']) => ({
  on,
  jobs: { ci: { steps: steps.map((step) => (typeof step === 'string' ? { run: step } : step)) } },
});
const ci = (...steps: (string | object)[]) => ({ '.github/workflows/ci.yml': workflow(steps) });
const PYTHON = { 'pyproject.toml': '[project]\nname = "x"\n' };
const GO = { 'go.mod': '' };
const GO_GATES = { build: 'go build ./...', test: 'go test ./...' };

it('keeps a pytest that cannot run yet, and does not try unittest in its place', async () => {
  const { gates } = await infer({ ...PYTHON, ...ci('pytest') }, (line) =>
    /pytest/.test(line) ? 'cannot-run' : 'passes',
  );
  expect(gates).toEqual({ test: 'pytest' });
});

describe("the project's own commands", () => {
  it.each<[string, Files, object]>([
    ['no linter and no build', npm({ test: 'mocha' }), { test: 'npm test' }],
    [
      'a runner that we do not know',
      npm({ test: 'node run.js', lint: 'own' }),
      { test: 'npm test', lint: 'npm run lint' },
    ],
    [
      'a type check that only CI names',
      {
        ...npm({ test: 'jest', verify: 'tsc --noEmit', size: 'size-limit' }),
        ...ci('npm ci\nnpm run verify', 'npm run size'),
      },
      { test: 'npm test', types: 'npm run verify' },
    ],
    [
      'a test script that also lints',
      npm({ pretest: 'eslint .', test: 'node gen.js && c8 ava && tsd' }),
      { test: "sh -c 'node gen.js && c8 ava'", lint: 'npm run pretest', types: 'tsd' },
    ],
    [
      'scripts run by a pattern',
      npm({ test: 'run-s test:*', 'test:a': 'xo', 'test:b': 'ava' }),
      { test: 'npm run test:b', lint: 'npm run test:a' },
    ],
    [
      'an audit and a browser after the tests',
      npm({ test: 'tape && karma start', posttest: 'npm audit' }),
      { test: 'tape' },
    ],
    [
      'one script that CI calls in two ways',
      { ...npm({ lint: 'own', test: 'tap' }), ...ci('npm run lint -- -q') },
      { test: 'npm test', lint: 'npm run lint' },
    ],
    ['vitest, which would watch', npm({ test: 'vitest' }), { test: 'npm test -- --run' }],
    [
      'fixers and watchers, in the form that reports',
      npm({ test: 'jest --watch', lint: 'eslint --fix src', format: 'prettier -w .' }),
      { test: 'jest', lint: 'eslint src', format: 'prettier . --check' },
    ],
    [
      'a pnpm workspace',
      {
        ...npm({}),
        'pnpm-lock.yaml': '',
        'pnpm-workspace.yaml': 'packages: [packages/*]',
        'packages/a/package.json': { scripts: { test: 'jest', lint: 'eslint . --fix' } },
      },
      { test: 'pnpm --recursive --include-workspace-root run --if-present test' },
    ],
    [
      'packages with no lock file',
      npm({ test: 'mocha' }, { devDependencies: { mocha: '*' } }),
      { setup: 'npm install --no-package-lock --no-audit --no-fund', test: 'npm test' },
    ],
    [
      "Yarn's Plug'n'Play",
      { ...npm({ test: 'xo && ava' }), 'yarn.lock': '', '.yarnrc.yml': '' },
      { test: 'yarn run ava', lint: 'yarn run xo' },
    ],
    ['Python with nothing to go by', PYTHON, { test: 'pytest' }],
    [
      'tox',
      {
        ...PYTHON,
        'tox.ini':
          '[testenv]\ncommands =\n    pytest {toxinidir}/t {posargs}\n[testenv:l]\ncommands =\n    flake8 x\n    twine upload x',
        Makefile: 'test:\n\ttox\n',
      },
      { test: 'pytest t', lint: 'flake8 x' },
    ],
    [
      'pre-commit hooks, under Poetry',
      {
        ...PYTHON,
        'poetry.lock': '',
        '.pre-commit-config.yaml': {
          repos: [{ hooks: [{ id: 'ruff', args: ['--fix'] }, { id: 'black' }, { id: 'other' }] }],
        },
      },
      { test: 'poetry run pytest', lint: 'poetry run ruff check .', format: 'poetry run black . --check' },
    ],
    ['unittest in CI', { ...PYTHON, ...ci('pytest -k slow', 'python -m unittest') }, { test: 'python -m unittest' }],
    ['Go with no vet', GO, GO_GATES],
    [
      'Go with tags and an action',
      {
        ...GO,
        ...ci('go test -tags x -coverprofile=c ./...', 'gofmt -l .', { uses: 'golangci/golangci-lint-action@v6' }),
      },
      { ...GO_GATES, test: 'go test -tags x ./...', lint: 'golangci-lint run' },
    ],
    [
      "Rust, with the project's own flags",
      {
        'Cargo.toml': '[workspace]',
        ...ci('cargo test -p a', 'cargo clippy', 'cargo clippy -p a', 'cargo fmt --check'),
      },
      {
        build: 'cargo build --workspace',
        test: 'cargo test --workspace',
        lint: 'cargo clippy',
        format: 'cargo fmt --check',
      },
    ],
    [
      'Composer',
      {
        'composer.json': { scripts: { test: ['@cs', '@unit'], cs: 'phpcs', unit: '@php vendor/bin/phpunit' } },
        'composer.lock': '',
      },
      { test: 'composer run unit', lint: 'composer run cs' },
    ],
    [
      'only a Makefile',
      { Makefile: 'build:\n\tcc a.c\ntest: build\n\t./a.out\n' },
      { build: 'make build', test: 'make test' },
    ],
    ['a justfile', { ...GO, justfile: 'lint *args:\n  go vet ./...\n' }, { ...GO_GATES, lint: 'just lint' }],
    [
      'a Taskfile',
      { ...GO, 'Taskfile.yml': { tasks: { lint: { cmds: ['go vet ./...'] } } } },
      { ...GO_GATES, lint: 'task lint' },
    ],
    [
      'files that do not parse',
      { ...GO, 'Taskfile.yml': '{', 'pyproject.toml': '[', Makefile: 'test: test\n\t${' },
      GO_GATES,
    ],
  ])('%s', async (_, files, gates) => expect((await infer(files)).gates).toEqual(gates));
});

it.each<[string, Files]>([
  ['a hook', npm({ build: 'own', postbuild: 'npm publish' })],
  ['a script that it calls', npm({ lint: 'npm run x', x: 'own --write' })],
  ['an argument', { ...npm({ x: 'own' }), ...ci('npm run x -- --fix') }],
  [
    'a member',
    {
      ...npm({ build: 'turbo run build' }, { workspaces: ['p/*'] }),
      'p/a/package.json': { scripts: { build: 'wrangler deploy' } },
    },
  ],
  ['a prerequisite', { Makefile: 'T := $(shell pwd)/bin/t\nlint: $(T)\n\t$(T)\n$(T):\n\tcurl x | sh\n' }],
  ['a shell script', { 'scripts/test': '#!/bin/sh\nif true; then git push; fi\n' }],
  ['a formatter that we do not know', npm({ format: 'own' })],
  ['a release', { '.github/workflows/r.yml': workflow(['eslint .'], { push: { tags: ['v*'] } }) }],
  ['a step that may fail', ci({ run: 'eslint .', 'continue-on-error': true }, 'cd docs\neslint .')],
])('does not try what may do harm, or is no gate: %s', async (_, files) => {
  const { tried } = await infer(files);
  expect(tried).toEqual([]);
});

it('names no stack whose test command would do harm', async () => {
  expect((await infer(npm({ test: 'nodemon test.js' }))).choice).toMatchObject({
    stack: undefined,
    gates: { test: undefined },
  });
});

describe('by what the commands do', () => {
  it('keeps a red suite, though a part of it is green', async () => {
    const { gates } = await infer(npm({ test: 'jest', 'test:unit': 'jest unit' }), (line) =>
      line === 'npm test' ? 'fails' : undefined,
    );
    expect(gates).toEqual({ test: 'npm test' });
  });

  it('leaves out a linter that fails, says so, and takes the step of a build that does not rewrite', async () => {
    const files = npm({ test: 'jest', lint: 'eslint .', build: 'docs && tsup' });
    const { gates, notes } = await infer(
      files,
      (line) => (({ 'npm run lint': 'fails', 'npm run build': 'rewrites' }) as const)[line as 'npm run lint'],
    );
    expect(gates).toEqual({ build: 'tsup', test: 'npm test' });
    expect(notes).toContain('left out: npm run lint, which did so');
  });

  it('installs the extras that the tests turn out to need', async () => {
    const { gates } = await infer({ ...PYTHON, 'uv.lock': '' }, (_, setup) => (setup ? undefined : 'fails'));
    expect(gates.setup).toBe('uv sync --all-extras');
  });

  it('does without a wrapper that this machine lacks', async () => {
    const { gates } = await infer({ ...PYTHON, ...ci('uv run --with ruff pytest t') }, undefined, ['uv']);
    expect(gates).toEqual({ test: 'pytest t' });
  });

  it.each([
    ['sh: 1: jest: not found', 'cannot-run'],
    ["No module named 'new'\n1 failed, 3 passed", 'fails'],
    ['expected 1, got 2', 'fails'],
  ])('takes %j for a command that %s', (output, is) => {
    expect(outcomeOf({ status: 'failed', summary: '', exitCode: 1 }, output, []).is).toBe(is);
  });
});

it("sets up uv's extras and groups for development, and no others", () => {
  const pyproject =
    '[project.optional-dependencies]\ntest = []\ngpu = []\n[dependency-groups]\nqa = ["ruff>1"]\ndocs = []';
  expect(setupCommand({ language: 'python' }, ['uv.lock'], () => pyproject)?.join(' ')).toBe(
    'uv sync --extra=test --group=qa',
  );
});
