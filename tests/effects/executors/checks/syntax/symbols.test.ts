import { expect, it } from 'vitest';
import { changedSymbols } from '../../../../../src/effects/executors/checks/syntax/symbols.js';
import { openRepo } from '../../../../../src/effects/system/git/repo.js';
import { createProject } from '../../../../support/project.js';

const FILES = [
  ['a.ts', 'class Cart {\n  total() {\n    return 1;\n  }\n  size() {}\n}', 'Cart.total'],
  ['a.js', 'export const total = () => {\n  return 1;\n};\nfunction size() {}', 'total'],
  ['a.py', 'class Cart:\n  def total(self):\n    return 1\n  def size(self): pass', 'Cart.total'],
  ['a.go', 'package a\nfunc (c *Cart) Total() int {\n  return 1\n}\nfunc Size() {}', 'Cart.Total'],
  ['a.rs', 'impl Cart {\n  fn total(&self) -> u8 {\n    return 1;\n  }\n}', 'Cart.total'],
  ['a.php', '<?php class Cart {\n  function total() {\n    return 1;\n  }\n}', 'Cart.total'],
] as const;

it('names the innermost symbol of each change, and what was removed', async () => {
  const project = createProject();
  const trees = [
    project.commit(Object.fromEntries(FILES.map(([path, text]) => [path, text]))),
    ...FILES.map(([path, text]) => project.commit({ [path]: text.replace('return 1', 'return 2') })),
    project.commit(),
    project.commit({ 'a.js': null, 'logo.png': '\0' }),
  ];
  const pairs = trees.slice(1).map((tree, place) => [trees[place] ?? '', tree] as const);
  expect(await changedSymbols(await openRepo(project.root), pairs)).toEqual([
    ...FILES.map(([path, , symbol]) => [{ path, symbol }]),
    [],
    ['total', 'size'].map((symbol) => ({ path: 'a.js', symbol })),
  ]);
});
