import { describe, expect, it } from 'vitest';
import { readVerdict } from '../../../../../src/core/analysis/source/review/verdict.js';
import { reviewChange } from '../../../../../src/effects/executors/checks/syntax/review-change.js';
import { type Texts, twoTrees } from '../trees.js';

async function review(edits: Texts, base: Texts = {}) {
  const { findings } = await reviewChange(twoTrees(base, edits), 'base', 'tree');
  return findings.map(({ severity, rule }) => `${severity} ${rule}`);
}

describe('review', () => {
  it.each([
    ['error todo-marker', 'a.ts', 'run(); // TODO handle errors'],
    ['error todo-marker', 'a.py', '# fixme: rounding'],
    ['error todo-marker', 'a.go', 'package a\n/*\n * Rounds down. TODO: up\n */'],
    ['error placeholder-comment', 'a.js', '// In a real implementation this would call the API'],
    ['error placeholder-comment', 'a.js', '// Checks the prefix. A real implementation would hash it.'],
    ['error placeholder-comment', 'a.py', 'def f(x):\n  """Placeholder until we know."""\n  return 0'],
    ['error not-implemented-stub', 'a.tsx', "export const f = () => { throw new Error('Not implemented'); };"],
    ['error not-implemented-stub', 'a.py', 'def f(x):\n  raise NotImplementedError'],
    ['error not-implemented-stub', 'a.go', 'package a\nfunc F() error { return errors.New("not implemented") }'],
    ['error not-implemented-stub', 'a.rs', 'fn f(x: u8) -> u8 { match x { 0 => 1, _ => todo!() } }'],
    ['error not-implemented-stub', 'a.php', "<?php function f() { throw new LogicException('TODO'); }"],
    ['error empty-function', 'a.py', 'def save(x):\n  """Saves x."""\n  ...'],
    ['error empty-function', 'a.js', 'class Store { save(x) {} }'],
    ['error production-mock', 'a.py', 'from unittest import mock'],
    ['error production-mock', 'a.js', 'export const send = vi.fn();'],
    ['warning production-mock', 'a.js', 'const mockUsers = [{ id: 1 }];'],
    ['warning todo-marker', 'a.rs', '// HACK: until the next release'],
    ['warning empty-function', 'a.go', 'package a\nfunc (n Leaf) Walk() {}'],
    ['warning phantom-return', 'a.js', 'function find(id) { return null; }'],
    ['warning swallowed-error', 'a.py', 'try:\n  run()\nexcept Exception:\n  pass'],
  ])('reports %s in %s: %s', async (finding, path, text) => {
    expect(await review({ [path]: text })).toEqual([finding]);
  });

  it.each([
    ['a.js', 'const label = "TODO: buy milk"; // Todo el carrito'],
    ['a.js', '// the placeholder of the input\nexport function tags() { return []; }\nconst noop = () => {};'],
    [
      'a.py',
      '# TODO -> DOING -> DONE\ndef stub_number(ticket):\n  """To print. Not a TODO: a stub."""\n  return ticket.id',
    ],
    ['a.ts', 'abstract class A { constructor(private x: number) {} abstract run(): void; }'],
    ['a.py', 'class Port(Protocol):\n  def send(self, x): ...'],
    [
      'a.py',
      'class Shape:\n  def area(self):\n    raise NotImplementedError\nclass Dot(Shape):\n  def area(self):\n    return 0',
    ],
    ['a.test.js', 'const send = vi.fn(); function skip() {}'],
    ['a.rs', '#[cfg(test)]\nmod tests { use mockall::mock; fn later() { unimplemented!() } }'],
  ])('passes %s: %s', async (path, text) => {
    expect(await review({ [path]: text })).toEqual([]);
  });

  it('leaves alone what was there before, even if it moves', async () => {
    const old = '# TODO: cache\ndef later():\n  raise NotImplementedError\n';
    expect(await review({ 'a.py': `${old}x = 1\n` }, { 'a.py': old })).toEqual([]);
    expect(await review({ 'a.py': null, 'b.py': old }, { 'a.py': old })).toEqual([]);
  });
});

describe("an agent's verdict", () => {
  it.each([
    [undefined, 'does not exist'],
    ['looks fine', 'is not JSON'],
    ['{"passed": false, "unmetCriteria": [], "passed": true}', 'duplicate key'],
    ['{"passed": "yes", "unmetCriteria": []}', 'is not a verdict (passed'],
    ['{"passed": true, "unmetCriteria": ["no paging"]}', 'no paging'],
  ])('is no pass: %s', (text, reason) => {
    expect(readVerdict('v.json', text)).toEqual({ passed: false, unmetCriteria: [expect.stringContaining(reason)] });
  });
});
