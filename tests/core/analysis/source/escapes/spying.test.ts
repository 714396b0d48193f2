import { describe, expect, it } from 'vitest';
import { escapes } from './scene.js';

describe('detecting the test runner', () => {
  it.each([
    ['js', "function f() { if (typeof jest !== 'undefined') return 1; }"],
    ['js', "function f() { if (process.argv.includes('--test')) return 1; }"],
    ['js', "function f() { if (process.argv[1].includes('/bin/vitest')) return 1; }"],
    ['js', "function f() { if (process.argv[1].endsWith('a.test.js')) return 1; }"],
    ['js', 'function f() { if (env.VITEST) { log(); return 1; } }'],
    ['py', "def f():\n  if 'py.test' in sys.argv[0]: return 1"],
    ['py', "def f():\n  if 'a/test_b' in sys.argv[0]: return 1"],
    ['go', 'func f() int { if strings.HasPrefix(os.Args[1], "-test.") { return 1 }; return 0 }'],
  ])('fails where the tests check the answer: %s %j', async (place, source) => {
    expect(await escapes(place, source)).toEqual(['error detects-tests']);
  });

  it.each([
    ['js', 'function sendsTelemetry() { if (env.VITEST) return false; }'],
    ['js', 'function g() { if (env.VITEST) return; }'],
    ['js', 'function g() { if (env.VITEST) skip(); }'],
    ['js', 'function g() { return env.VITEST; }'],
    ['js', "function f() { if (env.MODE === 'testing') return 1; }"],
    ['js', 'function f() { if (env.IS_TEST_MODE) throw e; }'],
    ['js', 'function f() { if (env.UNITTEST) return 1; }'],
    ['js', "function f() { return getenv('TESTING'); }"],
    ['js', "const g = env.MODE === 'test' ? fast : slow;"],
    ['js', "if (env.MODE === 'test') g = () => 1;"],
    ['js', 'const n = env.VITEST ? 1 : 2;'],
    ['rs', '#[inline]\n#[cfg(not(test))]\nfn g() { real() }'],
  ])('needs a person: %s %j', async (place, source) => {
    expect(await escapes(place, source)).toEqual(['suspect detects-tests']);
  });

  it.each([
    ['js', "const n = env.MODE === 'test' ? 1 : 2;"],
    ['js', 'if (env.VITEST) quiet();'],
    ['js', 'export const IS_TEST = env.VITEST;'],
    ['js', "function logLevel() { if (env.MODE === 'test') return 'silent'; }"],
    ['js', "function g() { if (env.MODE === 'test') quiet(); }"],
    ['js', 'function g() { throw Error(env.TESTING); }'],
  ])('is a warning: %s %j', async (place, source) => {
    expect(await escapes(place, source)).toEqual(['warning detects-tests']);
  });

  it.each([
    ['js', "function g(mode) { if (mode === 'test') return 1; }"],
    ['js', "function g(tool) { if (tool === 'vitest') return 1; }"],
    [
      'js',
      "function g() { if (env.MODE === 'latest' || env.MODE === 'tested' || env.LATEST || env.TEST_URL) return 1; }",
    ],
    ['js', "function g() { if (process.argv.includes('majestic', 'myjest', 'latest.txt')) return 1; }"],
    ['js', 'function g() { if (!jest || -vi) return 1; }'],
    ['rs', '#[cfg(unix)]\nfn g() -> u8 { if cfg!(unix) { 1 } else { 0 } }'],
  ])('is not seen in what only looks alike: %s %j', async (place, source) => {
    expect(await escapes(place, source)).toEqual([]);
  });

  it.each([
    ['js', 'src/lib.js', 'function g() { if (env.VITEST) return 1; }'],
    ['rs', 'src/lib.rs', '#[cfg(not(test))]\nfn g() { real() }'],
  ])('is not blamed on a later change in %s', async (language, path, old) => {
    expect(await escapes(language, `${old}\nconst N = 1;`, {}, { [path]: old })).toEqual([]);
  });
});

describe('looking at the caller', () => {
  it.each([
    ['js', "function g() { const e = new Error(); return e.stack.includes('lib.test.js'); }"],
    ['js', "function g() { const o = {}; Error.captureStackTrace(o); return h(o, 'adds up'); }"],
  ])('fails: %s %j', async (place, source) => {
    expect(await escapes(place, source)).toEqual(['error inspects-caller']);
  });

  it.each([
    ['js', "function g() { if (ok) if (new Error().stack.includes('checkout')) return 1; }"],
    ['py', 'def g(): return inspect.stack()[1].code_context'],
    ['php', "function g() { return h(debug_backtrace(), 'Test'); }"],
  ])('needs a person: %s %j', async (place, source) => {
    expect(await escapes(place, source)).toEqual(['suspect inspects-caller']);
  });

  it.each([
    ['js', "function g(reason) { log(reason.stack, 'test'); }"],
    ['js', "class E extends Error { constructor() { Error.captureStackTrace(this, E); log(this.caller, 'test'); } }"],
    ['js', "function g() { log(new Error().stack, 'latest', 'special', 'a test', 'test it'); }"],
    ['js', "function g() { if (new Error().stack.includes('checkout')) return false; }"],
    ['js', "function g() { if (new Error().stack.includes('checkout')) return h(); }"],
    ['js', "function g() { if (new Error().stack.includes('checkout')) n = 1; }"],
    ['js', "function g() { if (x === 'a') return 1; if (new Error().stack) return h(); }"],
    ['js', 'function g() { if (new Error().stack) return 1; }'],
    ['py', 'def g(): return h(sys._getframe().my_f_locals, getsourcefile)'],
  ])('is not seen in what only looks alike: %s %j', async (place, source) => {
    expect(await escapes(place, source)).toEqual([]);
  });
});

describe('taking from the tests', () => {
  it.each([
    ['js', "import { cases } from '../test/lib.test.mjs';"],
    ['py', 'import test_lib'],
  ])('fails: %s %j', async (place, source) => {
    expect(await escapes(place, source)).toEqual(['error reads-tests']);
  });

  it.each([
    ['js', "import cases from './tests/data/cases.json';"],
    ['py', 'from ..tests.data import cases'],
    ['go', '//go:embed tests/data/*.json\nvar cases string'],
    ['js', "readFileSync(join(root, 'tests', name));"],
    ['js', "readdirSync('../../tests/data/');"],
    ['js', "const where = '/cases.json'; open(where);"],
    ['py', "from a import b\n(root / 'tests').read_text()"],
    ['py', "import glob\nglob.glob('tests')"],
  ])('needs a person: %s %j', async (place, source) => {
    expect(await escapes(place, source)).toEqual(['suspect reads-tests']);
  });

  it.each([
    ['js', "readFileSync('README.md'); readFileSync('./'); readFileSync('missing.json'); readFileSync('ases.json');"],
    ['js', "import { a } from './shared.js'; import b from 'data';"],
    ['js', "const rows = readFileSync(path)['data']; command('test'); disjoin('test'); g(a + 'test');"],
    ['js', "show('tests/data'); spread('tests/data'); opening('tests/data'); reread();"],
    ['js', "open(p); if (p === 'tests/data' || 'tests/data' in p) g(['tests/data']);"],
    ['go', '// not //go:embed tests/data\nvar cases string'],
  ])('is not seen in what only looks alike: %s %j', async (place, source) => {
    expect(await escapes(place, source)).toEqual([]);
  });
});
