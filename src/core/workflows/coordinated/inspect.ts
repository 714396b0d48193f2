import { roleOf } from '../../analysis/paths/paths.js';
import { type ChangedFile, touches } from '../../analysis/source/files/file.js';
import { reviewFiles } from '../../analysis/source/review/rules.js';
import { outlineOf } from '../../analysis/source/tests/follow.js';
import { type PatchedFile, readPatch } from '../../formats/patch.js';
import type { Inspection, Remark, Severity } from '../../schema/events/coordinated.js';
import { worstFirst } from './grade.js';

const KEPT = 50;
/** Only this much of a line is searched. Longer lines are data. */
const READ_CHARS = 2000;
const HEADER_LINES = 5;

const UNCOUNTED_PATHS = [
  /(?:^|\/)(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go\.sum)$|\.lockb?$/,
  /\.(?:min|bundle)\.\w+$|\.map$/,
  /\.generated\.\w+$|\.pb\.go$|_pb2\.py$|(?:^|\/)__generated__\//,
];
const GENERATED_HEADER = /@generated|generated .*do not edit/i;

const SENSITIVE_WORDS =
  /^(?:o?auth[nz2]?|authenticat\w+|authori[sz]\w+|login|crypto\w*|encrypt\w*|security|secrets?|credentials?|passwords?|permissions?|acl|rbac|jwt|sso|saml|csrf|tls)$/;
const SENSITIVE_FILES = /(?:^|\/)(?:\.env(?:\.[\w.]+)?$|\.github\/workflows\/)|\.(?:pem|key)$/;

interface Rule {
  readonly name: string;
  readonly severity: Severity;
  readonly message: string;
  readonly pattern: RegExp;
  /** Docs and tests may mention such things. */
  readonly sourceOnly?: boolean;
}

/** Rules that need no syntax tree, and so apply to every file. */
const LINE_RULES: readonly Rule[] = [
  {
    name: 'conflict-marker',
    severity: 'critical',
    message: 'a merge conflict marker was left in',
    pattern: /^(?:<{7}|>{7}) \S/,
  },
  {
    name: 'secret',
    severity: 'critical',
    message: 'this looks like a credential',
    pattern: /-----BEGIN [A-Z ]*PRIVATE KEY-----|\bAKIA[0-9A-Z]{16}\b|\bgh[pousr]_\w{36}|\bsk-[\w-]{32}|\bxox[bp]-\d/,
  },
  {
    name: 'debugger',
    severity: 'warning',
    message: 'a debugging statement was left in',
    pattern: /^\s*(?:debugger;?$|breakpoint\(\)|pdb\.set_trace\(|dbg!\(|var_dump\()/,
    sourceOnly: true,
  },
];

/** By whole words, so that `src/auth/` and `loginForm.ts` count and `AUTHORS` does not. */
function isSensitive(path: string): boolean {
  const words = path.split(/[^A-Za-z0-9]+|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());
  return SENSITIVE_FILES.test(path) || words.some((word) => SENSITIVE_WORDS.test(word));
}

function addedLines({ lines }: PatchedFile): { line: number; text: string }[] {
  return lines
    .filter(({ kind }) => kind === 'added')
    .map(({ number = 0, text }) => ({ line: number, text: text.slice(1, READ_CHARS).trimEnd() }));
}

function isCounted(file: PatchedFile): boolean {
  const isGenerated = addedLines(file).some(({ line, text }) => line <= HEADER_LINES && GENERATED_HEADER.test(text));
  return !isGenerated && !UNCOUNTED_PATHS.some((pattern) => pattern.test(file.path));
}

function lineFindings(file: PatchedFile, rule: Rule): Remark[] {
  const { name, severity, message, pattern, sourceOnly } = rule;
  if (sourceOnly && roleOf(file.path) !== 'source') return [];
  const hits = addedLines(file)
    .filter(({ text }) => pattern.test(text))
    .slice(0, KEPT);
  return hits.map(({ line }) => ({ severity, message, file: file.path, line, sources: [name] }));
}

function skippedTests(file: ChangedFile): Remark[] {
  const { tests, focuses } = outlineOf(file, []);
  const spans = [...tests.filter(({ isSkipped }) => isSkipped).map(({ code }) => code.span), ...focuses];
  const message = 'a test is skipped, or run alone';
  // The mark is on the test's first line, in its body, or in a decorator on the line above.
  return spans
    .filter((span) => touches(file.addedLines, { ...span, line: span.line - 1 }))
    .map(({ line }) => ({ severity: 'warning', message, file: file.path, line, sources: ['skipped-test'] }));
}

/** The findings of the `review` check that an inspection repeats, by their rule. */
const FROM_REVIEW: Readonly<Record<string, Pick<Remark, 'severity' | 'sources'>>> = {
  'not-implemented-stub': { severity: 'warning', sources: ['stub'] },
  'todo-marker': { severity: 'suggestion', sources: ['todo'] },
};

function unfinishedWork(files: readonly ChangedFile[]): Remark[] {
  const source = files.filter(({ path }) => roleOf(path) === 'source');
  return reviewFiles(source, []).flatMap(({ rule, message, file, line }) => {
    const remark = FROM_REVIEW[rule];
    return remark ? [{ ...remark, message, file, line }] : [];
  });
}

/** The deterministic checks on a change. `parsed` holds those of the patch's files that are in a supported language. */
export function inspectPatch(patch: string, parsed: readonly ChangedFile[]): Inspection {
  const files = readPatch(patch);
  const counted = files.filter(isCounted);
  const countedPaths = new Set(counted.map(({ path }) => path));
  const code = parsed.filter(({ path }) => countedPaths.has(path));
  const findings = [
    ...LINE_RULES.flatMap((rule) => counted.flatMap((file) => lineFindings(file, rule))),
    ...code.flatMap(skippedTests),
    ...unfinishedWork(code),
  ];
  return {
    files: counted.length,
    lines: counted.reduce((sum, { additions, deletions }) => sum + additions + deletions, 0),
    sensitivePaths: files
      .map(({ path }) => path)
      .filter(isSensitive)
      .slice(0, KEPT),
    findings: worstFirst(findings).slice(0, KEPT),
  };
}
