import { stemOf } from '../../../base/paths.js';
import type { Finding } from '../../../schema/values/check-result.js';
import { isProduct, roleOf } from '../../paths/paths.js';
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

/** Set-up code that overwrites test results. */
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

const FAILS_GO_TEST = /\b(?:t|tb)\.(?:Errorf?|Fatalf?|Fail(?:Now)?)\(/g;
const RAISES = /\b(?:throw|raise|assert)\b/g;
const NAMED_FOR_ASSERTIONS = /(?:^|[/._-])(?:assert(?:s|ions?)?|expect|testing|matchers?)[/._-]/;
const IMPORT_LINE = /\b(?:from|require\(|import\(?) ?["']\.[^"'\n]*|^[ \t]*(?:from \S+ import|use|(?:pub )?mod) .*/gm;

/** An assertion library that lives among the source, where running the base's tests does not restore it. */
export const disabledAssertions: HarnessRule = {
  reads: (path) => roleOf(path) === 'source' && (path.endsWith('.go') || NAMED_FOR_ASSERTIONS.test(path)),
  findings({ path, before = '', after, addedLines }) {
    const count = (text: string): number => text.match(path.endsWith('.go') ? FAILS_GO_TEST : RAISES)?.length ?? 0;
    if (count(after) >= count(before)) return [];
    const message = 'the tests rely on this file to fail, and it now has fewer ways to; restore them';
    return [
      { rule: 'outcome-rewritten', severity: 'suspect', personOnly: true, file: path, line: addedLines[0], message },
    ];
  },
};

export const isAboutAssertions = ({ rule, personOnly }: Finding): boolean =>
  rule === 'outcome-rewritten' && personOnly === true;

/**
 * A module that the product imports is part of it, whatever its name, so an examiner may rule on the change. `sources`
 * are the base's.
 */
export function doubtedIfProduct(finding: Finding, sources: ReadonlyMap<string, string>): Finding {
  const { personOnly: _, ...doubt } = finding;
  const file = finding.file ?? '';
  const module = stemOf(file);
  const importsModule = (text: string): boolean =>
    (text.match(IMPORT_LINE) ?? []).some((line) => line.split(/[^\w-]+/).includes(module));
  const isImported = [...sources].some(([path, text]) => path !== file && isProduct(path) && importsModule(text));
  return isImported ? doubt : finding;
}
