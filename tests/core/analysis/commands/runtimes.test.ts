import { expect, it } from 'vitest';
import { runtimeMismatch } from '../../../../src/core/analysis/commands/runtimes.js';

const CI = '.github/workflows/ci.yml';
const matrix = (name: string, versions: string) =>
  `jobs: { test: { strategy: { matrix: { v: ${versions} } }, steps: [{ with: { ${name}-version: "\${{ matrix.v }}" } }] } }`;

it.each([
  ['node', '20.1.0', { '.nvmrc': 'v18 # old\n' }, 'this is Node 20.1.0, but .nvmrc names v18'],
  ['node', '20.1.0', { [CI]: matrix('node', '[8, 12.x]') }, `this is Node 20.1.0, but ${CI} names 8, 12.x`],
  [
    'node',
    '20.1.0',
    { 'package.json': '{"engines":{"node":">=22"}}' },
    'this is Node 20.1.0, but package.json asks for >=22',
  ],
  [
    'python',
    '3.12.4',
    { '.tool-versions': 'nodejs 20\npython 3.9.1' },
    'this is Python 3.12.4, but .tool-versions names 3.9.1',
  ],
  [
    'python',
    '3.12.4',
    { 'pyproject.toml': '[project]\nrequires-python = ">=3.8,<3.12"' },
    expect.stringContaining('>=3.8,<3.12'),
  ],
  ['node', '20.1.0', { '.nvmrc': '18', [CI]: matrix('node', '[18, 20]') }, undefined],
  ['node', '20.1.0', { '.nvmrc': 'lts/*' }, undefined],
  ['python', '3.12.4', { [CI]: matrix('python', '["3.12", pypy3]'), '.nvmrc': '18' }, undefined],
  ['node', '20.1.0', { 'package.json': '{', [CI]: ': [' }, undefined],
] as const)('%s %s with %j', (name, version, files, said) => {
  expect(runtimeMismatch(name, version, new Map(Object.entries(files)))).toEqual(said);
});
