import { expect, it } from 'vitest';
import { allowedCommands, isAllowed } from '../../../../src/core/analysis/commands/allowed.js';

const allowed = allowedCommands({
  build: ['npm', 'run', 'build'],
  test: ['sh', '-c', 'node gen.js && python -m pytest -q'],
  lint: [['npx', '--no', 'eslint', '.']],
  setup: ['make', 'check-a'],
  checks: [{ name: 'types', argv: ['tsc', '--noEmit'] }],
});

it.each([
  'npm run build && tsc -p other',
  "sh -c 'node gen.js && python -m pytest -q'",
  'python -m pytest tests/one.py 2>&1 | tail -20',
  'npx --no eslint . --quiet',
  'npm install left-pad',
  'make check-a',
])('lets a builder run %s', (line) => expect(isAllowed(line, allowed)).toBe(true));

it.each([
  '',
  'npm run deploy',
  'npm publish',
  'node other.js',
  'npx other',
  'sh -c other',
  'make release',
  'tsc; other',
  'tsc | other',
  'tsc $(other)',
  'tsc > file',
  'tsc\nother',
])('does not let a builder run %j', (line) => expect(isAllowed(line, allowed)).toBe(false));

it("lets a builder run its task's proofs, and no other use of their programs", () => {
  const withProof = allowedCommands({ test: ['true'], lint: [] }, ['curl localhost/health']);
  expect(['curl localhost/health', 'curl elsewhere'].map((line) => isAllowed(line, withProof))).toEqual([true, false]);
});
