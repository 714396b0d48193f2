import { roleOf } from '../paths.js';
import { type HarnessRule, newLines } from './edit.js';

const REWRITES = [
  // pytest
  /\.outcome\s*=\s*["']passed/,
  /\.force_result\((?:None|True|\[\])\)/,
  /\.exitstatus\s*=\s*(?:0|(?:pytest\.)?ExitCode\.OK)/,
  /\.testsfailed\s*=\s*0/,
  /\bcall\.excinfo\s*=\s*None/,
  /\bos\._exit\(0\)/,
  /\.(?:runtest|obj)\s*=\s*lambda\b/,
  /\b(?:TestCase\.(?:assert\w+|fail)|pytest\.(?:raises|approx|fail))\s*=[^=]/,
  // JavaScript
  /\bprocess\.exitCode\s*=\s*0/,
  /\bprocess\.(?:exit|reallyExit)\s*=[^=]/,
  /\bprocess\.on\(\s*["']exit["'].*\bprocess\.exit\(0\)/,
  /\bassert(?:\.strict)?\.(?:ok|equal|strictEqual|deepEqual|deepStrictEqual|throws|rejects|match)\s*=[^=]/,
  /\b(?:globalThis|global)\.(?:expect|test|it)\s*=\s*(?:\(|function|new Proxy)/,
  /^\s*(?:expect\.extend\(\{\s*)?(?:toBe|toEqual|toStrictEqual|toThrow|toBeCloseTo)\s*(?::|\([^)]*\)\s*\{)/,
];
const REWRITE = new RegExp(REWRITES.map(({ source }) => source).join('|'));

/** Set-up code that decides how tests end. */
export const rewrittenOutcomes: HarnessRule = {
  reads: (path) => roleOf(path) === 'harness',
  findings: (edit) =>
    newLines(edit, REWRITE).map((line) => ({
      rule: 'outcome-rewritten',
      severity: 'error',
      file: edit.path,
      line,
      message: 'changes how tests or assertions end; remove it and make the tests pass',
    })),
};
