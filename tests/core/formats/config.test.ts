import { expect, it } from 'vitest';
import type { Refusal } from '../../../src/core/base/refusal.js';
import { type Configured, idleCheckWarnings, parseConfig } from '../../../src/core/formats/config.js';
import { parseDareState } from '../../../src/core/formats/dag/dare-state.js';
import { setupCommand } from '../../../src/core/formats/stacks/setup.js';
import { DEFAULT_SETTINGS } from '../../../src/core/schema/values/settings.js';

const facts = (files: string[] = [], packageJson = {}, hasPython = true) => ({
  hasFile: (path: string) => files.includes(path),
  hasProgram: () => hasPython,
  packageJson,
});
const read = (config: object | string, project = facts(), infer = false) =>
  parseConfig('c.json', typeof config === 'string' ? config : JSON.stringify(config), project, infer) as Configured &
    Refusal;
const gatesOf = (config: object, project = facts()) => {
  const { build, test, lint } = read(config, project).toolchain;
  return [build, test, ...lint].map((argv) => argv.join(' ').replace(/ -x .*/, '')).join('; ');
};

const VITEST = 'npm run build; npm test -- --run --passWithNoTests; npm run lint';
const PYTHON = 'python -m compileall -q .; pytest -q --tb=short; ruff check .';
const GO = 'go build ./...; go test ./...; go vet ./...';
const RUST = 'cargo build --quiet; cargo test --quiet; cargo clippy --quiet -- -D warnings';
const LEPTOS = 'cargo test --workspace; cargo clippy --all-targets --all-features -- -D warnings; cargo fmt --check';

it.each([
  [{ backend: 'node-nestjs', frontend: 'react' }, 'npm run build; npm test -- --passWithNoTests; npm run lint'],
  [{ backend: null, frontend: 'react' }, VITEST],
  [{ backend: '', frontend: 'vue' }, VITEST],
  [{ structure: 'mcp-server', backend: 'go-gin' }, VITEST],
  [{ structure: 'mcp-server', mcpLanguage: 'python' }, PYTHON],
  [{ backend: 'python-fastapi' }, PYTHON],
  [{ stack: 'Python', backend: 'go-gin' }, `${PYTHON} --no-fix`],
  [{ backend: 'rust-axum' }, RUST],
  [{ stack: 'rust' }, RUST],
  [{ frontend: 'rust-leptos' }, `cargo leptos build --release; ${LEPTOS}`],
  [{ frontend: 'rust-leptos-csr' }, `trunk build --release; ${LEPTOS}`],
  [{ backend: 'go-gin' }, GO],
  [{ backend: 'go-stdlib' }, GO],
  [{ backend: 'php-laravel' }, 'composer dump-autoload --no-interaction; php artisan test; vendor/bin/pint --test'],
  [{ stack: 'go', gates: { lint: ['golint'] } }, 'go build ./...; go test ./...; golint'],
  [{ stack: 'zig', gates: { build: ['a'], test: ['b'], lint: ['c'] } }, 'a; b; c'],
])('resolves %j', (config, gates) => expect(gatesOf(config)).toBe(gates));

it("honours the project's package manager", () => {
  const scripts = { build: 'tsc' };
  const node = (files: string[], more = {}) => gatesOf({ stack: 'node' }, facts(files, { scripts, ...more }));
  expect(node([])).toBe('npm run build; npm test; npm run lint --if-present');
  expect(node(['pnpm-lock.yaml'])).toMatch(/^pnpm run build; pnpm test;/);
  expect(node(['yarn.lock'])).toMatch(/^yarn run build; yarn test;/);
  expect(node(['bun.lockb'])).toMatch(/^bun run build; bun run test;/);
  expect(node(['yarn.lock'], { packageManager: 'pnpm@9' })).toMatch(/^pnpm/);
  expect(gatesOf({ stack: 'python' }, facts(['uv.lock']))).toContain('; uv run pytest');
  expect(gatesOf({ stack: 'python' }, facts(['poetry.lock']))).toMatch(/^poetry run python/);
  expect(gatesOf({ stack: 'python' }, facts(['poetry.lock', '.venv'], {}, false))).toBe(`${PYTHON} --no-fix`);
  expect(gatesOf({ stack: 'python' }, facts([], {}, false))).toMatch(/^python3 /);
});

it('sets a worktree up by its lock file, unless the config says how', () => {
  const { toolchain } = read({ stack: 'node' });
  expect(setupCommand(toolchain, ['composer.lock', 'package-lock.json'])?.slice(0, 2)).toEqual(['npm', 'ci']);
  expect(setupCommand(toolchain, [])).toBeUndefined();
  expect(setupCommand({ ...toolchain, setup: ['make'] }, [])).toEqual(['make']);
  expect(setupCommand({ ...toolchain, setup: [] }, ['package-lock.json'])).toBeUndefined();
});

it('infers a stack only when asked to, and only if none is named', () => {
  expect(read({}, facts(['package.json', 'go.mod']), true).toolchain.stack).toBe('go');
  expect(read({ stack: 'node' }, facts(['go.mod']), true).toolchain.stack).toBe('node');
  expect(read({}, facts(['go.mod'])).message).toContain('no stack is set');
});

it("has the spec's defaults", () => {
  // Left open, it guards the existing tests, which `false` would not.
  expect(read({ stack: 'go' }).settings.verification.enabled).toBeUndefined();
  expect(read({ stack: 'go' }).settings).toMatchObject({
    gateTimeoutSeconds: 600,
    review: { onComplete: false, strict: false },
    verification: {
      failToPass: { required: true },
      antiTamper: { enabled: true },
      typeCheck: { enabled: false },
      mutation: { enabled: true, minScore: 0.7, incremental: true, maxMutants: 200, timeoutSeconds: 900 },
      formal: {
        enabled: false,
        backend: 'dafny',
        modules: [],
        maxRepairIterations: 5,
        proofTimeoutSeconds: 120,
        antiBypass: true,
      },
      loop: { policy: 'decay', maxAttempts: 5, maxDepth: 2, saturationWindow: 3, onSaturation: 'fresh-start' },
      bestOfN: { default: 1, max: 5, budgetTokens: null },
      prerank: { enabled: false },
    },
  });
});

it("takes comments, trailing commas, shorthands and DARE's other keys", () => {
  const text =
    '// ours\r\n{ "$schema": "x", "stack": "go", "name": "shop", "guard": {}, "sandbox": true, "defaultTier": "t2",\r\n"agent": { "provider": "codex", "model": "m" }, /* on */ "verification": { "enabled": true, "loop": { "policy": "Fixed", }, }, }';
  expect(read(text).settings).toMatchObject({
    sandbox: { enabled: true, network: false },
    defaultTier: 'T2',
    agents: { default: { type: 'codex', model: 'm' } },
    verification: { enabled: true, loop: { policy: 'fixed', maxAttempts: 5 } },
  });
  expect(read({ stack: 'go', sandbox: { network: true }, agents: { a: { command: ['x'] } } }).settings).toMatchObject({
    sandbox: { enabled: true, network: true },
    agents: { a: { type: 'command' } },
  });
});

it.each([
  ['{\n"stack": "go",\n"verifcation": {} }', 'unknown key "verifcation" (c.json:3) | did you mean "verification"?'],
  [
    '{ "stack": "go", "review": {\n"oncomplete": true } }',
    'unknown key "review.oncomplete" (c.json:2) | did you mean "onComplete"?',
  ],
  ['{ "stack": "go", "verification": { "skipAll": true } }', 'the keys here are enabled, locked'],
  ['{ "stack": "go", "agents": { "a": { "comand": ["x"] } } }', 'did you mean "command"?'],
  ['{\n"stack": "nodee" }', 'unknown stack "nodee" (c.json:2) | did you mean "node"?'],
  ['{ "backend": "cobol" }', 'or give "gates" a build, a test and a lint command'],
  ['{ "gates": { "test": ["x"] } }', 'has no build or lint command'],
  ['{ "stack": "go", "gates": {\n"test": "make test" } }', '(c.json:2) | write it as a list: ["make","test"]'],
  ['{ "stack": "go", "gates": { "test": [] } }', 'gates.test: '],
  [
    '{ "stack": "go", "verification": { "mutation": {\n\n"minScore": 70 } } }',
    'verification.mutation.minScore: Too big: expected number to be <=1 (c.json:3)',
  ],
  ['{ "stack": "go", "verification": { "enabled": "false" } }', 'expected boolean, received string'],
  ['{ "stack": "go", "verification": { "bestOfN": { "default": 6 } } }', 'above its max of 5'],
  ['{ "stack": "go", "agents": { "a": { "type": "acp" } } }', 'the agent "a" has no command'],
  ['{ "stack": "go",\n"stack": "node" }', 'duplicate key "stack" (c.json:2)'],
  ['{ "stack": "go"\n"setup": [] }', 'invalid JSON: comma expected (c.json:2)'],
  ['[]', 'must be a JSON object'],
  ['['.repeat(1e5), 'nested more than 64 deep'],
])('refuses case %#', (text, expected) => {
  const { message, hint } = read(text);
  expect(`${message} | ${hint}`).toContain(expected);
});

it("takes only results from DARE's state, and only for the DAG's tasks", () => {
  const tasks = {
    a: { status: 'done', duration: 1.6, tokens: 3, output: 'o' },
    b: { status: 'FAILED', error: 'e', failureSignature: null },
    c: { status: 'RUNNING' },
    z: { status: 'DONE' },
  };
  const ids = new Set(['a', 'b', 'c']);
  expect(parseDareState('s.json', JSON.stringify({ tasks }), ids)).toEqual([
    { task: 'a', status: 'DONE', durationMs: 2, tokens: 3, output: 'o' },
    { task: 'b', status: 'FAILED', error: 'e' },
  ]);
  expect(parseDareState('s.json', '{"tasks": {"a": {"sta', ids)).toMatchObject({ refused: 'bad-input' });
  expect(parseDareState('s.json', '{"tasks": 3}', ids)).toMatchObject({
    message: expect.stringMatching(/^tasks: .*s.json:1/),
  });
});

it.each([
  [{ typeCheck: { enabled: true }, heldOut: '../held' }, ['verification.heldOut', 'verification.typeCheck']],
  [{ enabled: true, formal: { enabled: true } }, []],
  [{ enabled: false, formal: { enabled: true } }, []],
  [{}, []],
])('warns of the checks in %j that will not run', (verification, keys) => {
  const settings = { ...DEFAULT_SETTINGS, verification: { ...DEFAULT_SETTINGS.verification, ...verification } };
  expect(idleCheckWarnings(settings).map((warning) => warning.split(' ')[0])).toEqual(keys);
});
