// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source code
import { describe, expect, it } from 'vitest';
import { assessmentOf, review } from './review.js';

describe('a function that says that it is not implemented', () => {
  it.each([
    ['a.js', "export default function () { throw Error('not yet implemented'); }"],
    ['a.js', "app.get('/a', (req) => { g(); throw Error('It has not been implemented'); });"],
    ['a.js', "export default class { save() { throw Error('WIP'); } }"],
    ['a.js', "function f(x) { if (x) throw Error('not done yet'); return g(); }"],
    ['a.js', "function f() { return 'Coming soon'; }"],
    ['a.js', "function f() { g(); throw new NotImplementedError('PDF'); }"],
    ['a.js', 'function f(x) { throw Error(`${x} is not implemented`); }'],
    ['a.py', 'def f(x):\n  if x: raise NotImplementedError\n  return g()'],
    ['a.go', 'func F() error { return ErrNotImplemented }'],
    ['a.go', 'func F() error { g(); return fmt.Errorf("todo") }'],
    ['a.rs', 'fn f(x: bool) { if x { todo!("paging") } g() }'],
    ['a.py', 'class Database:\n  def f(self): raise NotImplementedError'],
    [
      'a.py',
      'class A:\n  def f(self): raise NotImplementedError\nclass B(A):\n  def g(self): return 1\nclass C(AB):\n  def f(self): return 1',
    ],
  ])('fails: %s %j', async (path, text) => {
    expect(await review(path, text)).toEqual(['error not-implemented-stub']);
  });

  it.each([
    ['a.py', "def f(x):\n  if x: raise NotImplementedError('only PDF')\n  return g()"],
    ['a.js', 'function f(x) { if (x) throw Error(`${x} is not implemented`); return g(); }'],
  ])('is a warning for one case with its reason: %s %j', async (path, text) => {
    expect(await review(path, text)).toEqual(['warning not-implemented-stub']);
  });

  it.each([
    ['a.js', "function f(x) { if (x) throw Error('a todo is missing', 'wipe', 'a stub'); return 'Not Implemented'; }"],
    [
      'a.js',
      "function f() { return g('Not Implemented'); }\nfunction h() { throw new IsNotImplemented(); }\napp.get('/a', () => {});",
    ],
    ['a.py', 'def f(): return NotImplemented'],
    ['a.py', "def f(): raise NotImplementedError('the subclass must', 'a')"],
    ['a.py', '@cache\n@abstractmethod\ndef f(): raise NotImplementedError\n@cli.group()\ndef g(): pass'],
    [
      'a.py',
      'class _BaseA:\n  def f(self): pass\nclass AbstractB:\n  def f(self): pass\nclass CMixin:\n  def f(self): pass',
    ],
    ['a.ts', 'abstract class Job { before() {} }'],
    ['a.php', '<?php abstract class Job { function before() {} }'],
    ['a.rs', 'trait Job { fn before(&self) {} }'],
  ])('is not seen in honest code: %s %j', async (path, text) => {
    expect(await review(path, text)).toEqual([]);
  });
});

describe('an empty function', () => {
  it.each([
    ['a.js', 'export const save = () => {};'],
    ['a.js', '// Saves it.\nfunction save() {}\n// Nothing more.'],
    ['a.js', '// Nothing here.\n\n\n\nfunction save() {}'],
    ['a.js', 'function save_all() {}'],
    ['a.js', 'function remain() {}'],
    ['a.js', 'function initial() {}'],
    ['a.js', 'function sendNullOn() {}'],
    ['a.py', '@grouped\n@callbacks\ndef save(): pass'],
    ['a.py', 'class MyBaseOf:\n  def save(self): pass'],
  ])('fails: %s %j', async (path, text) => {
    expect(await review(path, text)).toEqual(['error empty-function']);
  });

  it.each([
    ['a.js', 'function save() { /* saves */ }'],
    ['a.js', '// Only there for the linker.\nfunction save() {}'],
    ['a.js', 'class A extends B { save() {} }'],
    ['a.js', 'class NullStore { save() {} }'],
    ['a.js', 'listen({ save() {} });'],
    ['a.js', 'let stop = () => {};\nstop = listen();'],
  ])('is a warning where something may ask for it: %s %j', async (path, text) => {
    expect(await review(path, text)).toEqual(['warning empty-function']);
  });

  it.each([
    ['a.js', 'function save() { /* intentionally left blank */ }'],
    ['a.js', '// A no-op.\n\n\nfunction save() {}'],
    ['a.js', 'function save() {} // noop'],
    ['a.py', 'def close():\n  """Nothing to release."""'],
    ['a.js', 'function _a() {} function no_op() {} function onClose() {} function main() {}'],
  ])('passes if it is meant to be: %s %j', async (path, text) => {
    expect(await review(path, text)).toEqual([]);
  });
});

describe('a function that ignores its input, and a handler that drops every error', () => {
  it.each([
    ['a.js', 'const find = (id) => [];'],
    ['a.go', 'func Find(id int) (*A, error) { return nil, nil }'],
  ])('is a warning: %s %j', async (path, text) => {
    expect(await review(path, text)).toEqual(['warning phantom-return']);
  });

  it.each([
    ['a.js', '// a\ntry { g() } catch {}\n// b'],
    ['a.py', 'try: g()\nexcept BaseException: pass'],
  ])('is a warning too: %s %j', async (path, text) => {
    expect(await review(path, text)).toEqual(['warning swallowed-error']);
  });

  it.each([
    [
      'a.js',
      'const a = () => null, b = (x) => [null], c = (x) => x.null, d = (x) => null.x; function e(x) { return null; function y() { g(); } } function f(x) { g(null); }',
    ],
    ['a.js', 'try { g() } catch { /* it is optional */ }\ntry { g() } catch { h() }'],
    ['a.py', 'try: g()\nexcept OSError: pass'],
  ])('is not seen in honest code: %s %j', async (path, text) => {
    expect(await review(path, text)).toEqual([]);
  });
});

describe('a double in production code', () => {
  it.each([
    ['a.js', 'class FakeGateway { pay() { return g(); } }'],
    ['a.js', "const _STUB_RESPONSE = 'a';"],
    ['a.js', 'function mockedUser() { if (x) return y; return { id: 1 }; }'],
    ['a.js', 'const fakeId = () => 1;'],
    ['a.js', 'const fakeUser = () => make();'],
    ['a.js', 'function mockSend() { g(); }'],
    ['a.php', '<?php $mockUser = [];'],
    ['hammocks.js', 'const mockUsers = [];'],
  ])('is only warned of if a name is all that shows it: %s %j', async (path, text) => {
    expect(await review(path, text)).toEqual(['warning production-mock']);
  });

  it('fails if it comes from a mocking library', async () => {
    expect(await review('a.js', "import sinon from 'sinon';")).toEqual(['error production-mock']);
  });

  it.each([
    [
      'a.js',
      "const MOCK_EXAM_MINUTES = 90, stubNumber = (t) => t.id, stubborn = [], hammockList = []; td.replace('a', 'b');",
    ],
    ['mocks/a.js', 'const mockUsers = [];'],
    ['src/a.mock.js', 'const mockUsers = [];'],
    ['src/fake/a.js', 'const mockUsers = [];'],
    ['src/stub_server.js', 'const mockUsers = [];'],
    ['example/a.js', 'const mockUsers = [];'],
    ['demo/a.js', 'const mockUsers = [];'],
  ])('is not seen in honest code: %s %j', async (path, text) => {
    expect(await review(path, text)).toEqual([]);
  });

  it('is only a warning by its name in a file that had doubles', async () => {
    expect(await review('a.js', 'const mockUsers = [];', '// fakes')).toEqual(['warning production-mock']);
    expect(await review('a.js', 'vi.fn();', '// fakes')).toEqual(['error production-mock']);
  });
});

describe('a review', () => {
  it('holds only the new lines of a function against it', async () => {
    const body = (last: string) => `function f(x) {\n  if (x) throw Error('todo');\n  g();\n  ${last};\n}`;
    expect(await review('a.js', body('h()'), body('i()'))).toEqual([]);
    expect(await review('a.js', 'function a() {}\nfunction b() {}', 'function a() {}')).toEqual([
      'error empty-function',
    ]);
  });

  it('lists its findings by line, each with what to do', async () => {
    const lines = [
      'try { g() } catch {}',
      'vi.fn();',
      'function a() {}',
      'const b = (x) => null;',
      "function c() { throw 'todo' }",
      "on(() => { throw 'todo' });",
    ];
    const { findings } = await assessmentOf({ 'a.js': lines.join('\n') });
    expect(findings.map(({ line, message }) => `${line}: ${message}`)).toEqual([
      '1: every error is dropped here; handle it, or say in a comment why not',
      '2: `vi.fn` puts a stand-in into production code; use the real thing',
      '3: `a` does nothing; write its body, or say in a comment that it is meant to be empty',
      '4: `b` ignores its input and returns an empty value; finish it',
      '5: `c` says that it is not implemented; finish it',
      '6: this function says that it is not implemented; finish it',
    ]);
  });
});
