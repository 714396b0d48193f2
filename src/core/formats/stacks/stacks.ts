import type { Argv } from '../../base/primitives.js';
import type { Language } from '../../schema/values/toolchain.js';
import { cargoScope, goCommand, inEveryPackage, someMemberTests } from './workspaces.js';

/** What a stack may ask about the project when the run begins. */
export interface ProjectFacts {
  hasFile(path: string): boolean;
  hasProgram(name: string): boolean;
  readFile?(path: string): string | undefined;
  /** The project's files of this name, in any folder. */
  filesNamed?(name: string): string[];
  readonly packageJson: {
    readonly packageManager?: string;
    readonly workspaces?: unknown;
    readonly scripts?: Readonly<Record<string, string>>;
  };
}

export interface Stack {
  readonly language: Language;
  /** Empty for none. */
  readonly build: Argv;
  readonly test: Argv;
  readonly lint: Argv[];
  readonly type?: Argv;
}

const argv = (line: string): Argv => line.split(' ');

function npmStack(test: string, checker = 'tsc'): (facts: ProjectFacts) => Stack {
  return (facts) => ({
    language: 'node',
    build: argv('npm run build'),
    test: argv(test),
    lint: [argv('npm run lint')],
    type: facts.hasFile('tsconfig.json') ? [checker, '--noEmit'] : undefined,
  });
}

export function packageManager(facts: ProjectFacts): string {
  const declared = /^(npm|pnpm|yarn|bun)@/.exec(facts.packageJson.packageManager ?? '')?.[1];
  if (declared) return declared;
  if (facts.hasFile('pnpm-lock.yaml')) return 'pnpm';
  if (facts.hasFile('yarn.lock')) return 'yarn';
  return facts.hasFile('bun.lock') || facts.hasFile('bun.lockb') ? 'bun' : 'npm';
}

/** A script that the project has is required from then on. One that it lacks runs as soon as a task adds it. */
function node(facts: ProjectFacts): Stack {
  const manager = packageManager(facts);
  const has = (name: string): boolean => facts.packageJson.scripts?.[name] !== undefined;
  const script = (name: string): Argv =>
    has(name) ? [manager, 'run', name] : (inEveryPackage(facts, manager, name) ?? ['npm', 'run', name, '--if-present']);
  const test = manager === 'bun' ? 'bun run test' : `${manager} test`;
  const stack = npmStack(test)(facts);
  const membersTest = has('test') ? undefined : inEveryPackage(facts, manager, 'test');
  return {
    ...stack,
    build: script('build'),
    test: membersTest && someMemberTests(facts) ? membersTest : stack.test,
    lint: [script('lint')],
  };
}

// compileall would descend into the virtual environment and fail on other people's files.
const NOT_OURS = String.raw`(^|[/\\])(\.[^./\\][^/\\]*|venv|node_modules)[/\\]`;

export function pythonProgram(facts: ProjectFacts): string {
  return facts.hasFile('.venv') || facts.hasProgram('python') ? 'python' : 'python3';
}

function python(facts: ProjectFacts, runner: string[] = []): Stack {
  return {
    language: 'python',
    build: [...runner, runner.length > 0 ? 'python' : pythonProgram(facts), ...argv('-m compileall -q . -x'), NOT_OURS],
    test: [...runner, ...argv('pytest -q --tb=short')],
    lint: [[...runner, ...argv('ruff check .')]],
    type: [...runner, ...argv('mypy .')],
  };
}

export function pythonRunner(facts: ProjectFacts): string[] {
  if (facts.hasFile('.venv')) return [];
  if (facts.hasFile('uv.lock')) return ['uv', 'run'];
  return facts.hasFile('poetry.lock') ? ['poetry', 'run'] : [];
}

function managedPython(facts: ProjectFacts): Stack {
  const stack = python(facts, pythonRunner(facts));
  // With `fix = true` in a project's settings, ruff would fix its copy of the files and pass.
  return { ...stack, lint: stack.lint.map((command) => [...command, '--no-fix']) };
}

const go = (facts: ProjectFacts): Stack => ({
  language: 'go',
  build: goCommand(facts, 'build'),
  test: goCommand(facts, 'test'),
  lint: [goCommand(facts, 'vet')],
});

const rust = (facts: ProjectFacts): Stack => ({
  language: 'rust',
  build: [...argv('cargo build --quiet'), ...cargoScope(facts)],
  test: [...argv('cargo test --quiet'), ...cargoScope(facts)],
  lint: [[...argv('cargo clippy --quiet'), ...cargoScope(facts), ...argv('-- -D warnings')]],
});

const leptos =
  (build: string) =>
  (facts: ProjectFacts): Stack => ({
    language: 'rust',
    build: argv(build),
    test: argv('cargo test --workspace'),
    lint: [
      ['cargo', 'clippy', ...cargoScope(facts), ...argv('--all-targets --all-features -- -D warnings')],
      argv('cargo fmt --check'),
    ],
  });

const laravel = (): Stack => ({
  language: 'php',
  build: argv('composer dump-autoload --no-interaction'),
  test: argv('php artisan test'),
  lint: [argv('vendor/bin/pint --test')],
  type: argv('phpstan analyse --no-progress'),
});

const php = (facts: ProjectFacts): Stack => ({
  language: 'php',
  build: [],
  test: [facts.readFile?.('composer.json')?.includes('"pestphp/pest"') ? 'vendor/bin/pest' : 'vendor/bin/phpunit'],
  lint: [],
  type: argv('phpstan analyse --no-progress'),
});

const VITEST = 'npm test -- --run --passWithNoTests';

export const STACKS: ReadonlyMap<string, (facts: ProjectFacts) => Stack> = new Map([
  ['node', node],
  ['python', managedPython],
  ['go', go],
  ['rust', rust],
  ['php', php],
  ['node-nestjs', npmStack('npm test -- --passWithNoTests')],
  ['react', npmStack(VITEST)],
  ['vue', npmStack(VITEST, 'vue-tsc')],
  ['python-fastapi', (facts) => python(facts)],
  ['rust-axum', rust],
  ['rust-leptos', leptos('cargo leptos build --release')],
  ['rust-leptos-csr', leptos('trunk build --release')],
  ['go-gin', go],
  ['go-stdlib', go],
  ['php-laravel', laravel],
  ['mcp-server-node-ts', npmStack(VITEST)],
  ['mcp-server-python', (facts) => python(facts)],
]);

const MARKER_FILES: readonly (readonly [file: string, stack: string])[] = [
  ['artisan', 'php-laravel'],
  ['Cargo.toml', 'rust'],
  ['go.mod', 'go'],
  ['go.work', 'go'],
  ['pyproject.toml', 'python'],
  ['setup.py', 'python'],
  ['composer.json', 'php'],
  ['package.json', 'node'],
  ['requirements.txt', 'python'],
  ['pytest.ini', 'python'],
  ['tox.ini', 'python'],
  ['setup.cfg', 'python'],
  ['manage.py', 'python'],
];

/** For `init` and `check`, which have no config to go by. */
export function inferStack(facts: Pick<ProjectFacts, 'hasFile'>): string | undefined {
  return MARKER_FILES.find(([file]) => facts.hasFile(file))?.[1];
}
