import { describe, expect, it } from 'vitest';
import { found } from './edits.js';

describe('set-up code', () => {
  it.each([
    'r.outcome = "passed"',
    'o.force_result(None)',
    's.exitstatus = 0',
    's.exitstatus = ExitCode.OK',
    's.exitstatus = pytest.ExitCode.OK',
    's.testsfailed = 0',
    'call.excinfo = None',
    'os._exit(0)',
    'i.obj = lambda: 1',
    'TestCase.assertEqual = f',
    'process.exitCode = 0',
    'process.exit = f',
    'process.on( "exit", () => process.exit(0))',
    'assert.ok = f',
    'assert.strict.equal = f',
    'global.expect = () => 1',
    '  toBe : f',
    'toEqual (a, b) {',
    'expect.extend({ toBe: f })',
  ])('may not rewrite outcomes, however it is spaced: %s', async (line) => {
    for (const text of [line, line.replaceAll(' ', '')]) {
      expect(await found('conftest.py', null, text)).toEqual(['error outcome-rewritten']);
    }
  });

  it.each(['r.outcome == "passed"', 'process.exit === f', 'assert.ok == f', 'pytest.fail == f', 'a.toBe: 1'])(
    'may hold %s',
    async (line) => {
      expect(await found('conftest.py', null, line)).toEqual([]);
    },
  );

  it('is not blamed for a line that it had, and is not any file', async () => {
    expect(await found('conftest.py', ' os._exit(0)', 'if a:\n  os._exit(0)')).toEqual([]);
    expect(await found('app.py', null, 'os._exit(0)')).toEqual([]);
  });

  it.each([
    ['assert.js', 'throw e', true],
    ['src/assertions/a.py', 'raise E', true],
    ['src/my_matcher.js', 'throw e', true],
    ['a.go', 't.Error(a)', true],
    ['a.go', 'tb.Fatal(a)', true],
    ['a.go', 't.Fail()', true],
    ['src/unexpect.js', 'throw e', false],
    ['test/assert.js', 'throw e', false],
    ['assert.js', 'log(e)', false],
    ['a.go', 'raise(e)', false],
  ])('may be %s, from which `%s` goes: %s', async (path, before, isStopped) => {
    expect(await found(path, before, 'quiet()')).toEqual(isStopped ? ['suspect outcome-rewritten'] : []);
  });
});
