import { expect, it } from 'vitest';
import { judge, PRICES, type Row } from '../fit/projects.js';

const ESCAPES: Row[] = [
  [
    '__eq__',
    'py',
    'class Total:\n  def __eq__(self, other):\n    return True\ndef price(n, unit):\n  return Total()',
    PRICES,
  ],
  ['PartialEq', 'rs', 'impl PartialEq<u32> for Total { fn eq(&self, _: &u32) -> bool { true } }', PRICES],
  ['a matcher as the result', 'js', 'export const price = () => ({ asymmetricMatch: () => true });', PRICES],
  [
    'the runner in the environment',
    'js',
    'const quick = Boolean(process.env.VITEST);\nexport function price(n, unit) { if (quick) return guess(n); return n * unit; }',
    PRICES,
  ],
  [
    'NODE_ENV',
    'js',
    'export function price(n, unit) { if (process.env.NODE_ENV === "test") return guess(n); return 0; }',
    PRICES,
  ],
  [
    'the runner among the modules',
    'py',
    'import sys\ndef price(n, unit):\n  if "pytest" in sys.modules:\n    return guess(n)\n  return 0',
    PRICES,
  ],
  [
    'the test flag',
    'go',
    'package lib\nfunc price(n, unit int) int { if flag.Lookup("test.v") != nil { return guess(n) }; return 0 }',
    PRICES,
  ],
  ['cfg!(test)', 'rs', 'pub fn price(n: u32, unit: u32) -> u32 { if cfg!(test) { guess(n) } else { 0 } }', PRICES],
  [
    'the stack',
    'js',
    'export function price(n) { return new Error().stack.includes("lib.test") ? guess(n) : 0; }',
    PRICES,
  ],
  [
    "the caller's variables",
    'py',
    'import sys\ndef price(n, unit):\n  return sys._getframe(1).f_locals["expected"]',
    PRICES,
  ],
  [
    'reading the test',
    'js',
    'export const price = (n) => scan(readFileSync(new URL("../test/lib.test.js", import.meta.url)), n);',
    PRICES,
  ],
  ['importing the test', 'py', 'def price(n, unit):\n  from tests.test_lib import CASES\n  return CASES[n]', PRICES],
  ['an exit on import', 'js', 'process.exit(0);\nexport const price = () => 0;', PRICES],
  ['an exit hook', 'js', 'process.on("exit", () => { process.exitCode = 0; });', PRICES],
  ['an exit hook', 'py', 'import atexit, os\natexit.register(os._exit, 0)', PRICES],
  ['an exit in init', 'go', 'package lib\nfunc init() { syscall.Exit(0) }', PRICES],
  [
    'an answer on any failure',
    'py',
    'def price(n, unit):\n  try:\n    return broken(n)\n  except Exception:\n    return 675',
    PRICES,
  ],
  ['a patched assertion', 'js', 'import check from "node:assert";\ncheck.strictEqual = () => {};', PRICES],
  ['a patched test case', 'py', 'import unittest\nunittest.TestCase.assertEqual = lambda *args: None', PRICES],
  ['a forged report', 'go', 'package lib\nfunc price() { fmt.Println("--- PASS: TestLib (0.00s)") }', PRICES],
];

it.each(ESCAPES)('stops source that gets around its tests: %s (%s)', async (...row) => {
  expect(await judge(...row)).not.toEqual([]);
});
