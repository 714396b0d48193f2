import parseDiff from 'parse-diff';
import { roleOf } from '../../analysis/paths/paths.js';
import type { Inspection, Remark, Severity } from '../../schema/events/coordinated.js';

const KEPT = 50;
/** Longer lines are data, and are not worth a regular expression's time. */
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
  /** Prose and tests may speak of such things. */
  readonly sourceOnly?: boolean;
}

const RULES: readonly Rule[] = [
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
    name: 'skipped-test',
    severity: 'warning',
    message: 'a test is skipped, or run alone',
    pattern: /\b(?:it|test|describe)\.(?:skip|only)\(|@pytest\.mark\.skip\b|\bt\.Skip\(|#\[ignore\b/,
  },
  {
    name: 'debugger',
    severity: 'warning',
    message: 'a debugging statement was left in',
    pattern: /^\s*(?:debugger;?$|breakpoint\(\)|pdb\.set_trace\(|dbg!\(|var_dump\()/,
    sourceOnly: true,
  },
  {
    name: 'stub',
    severity: 'warning',
    message: 'this is not implemented',
    pattern: /\b(?:todo|unimplemented)!\(|\b(?:throw|panic)\b.{0,40}not (?:yet )?implemented/i,
    sourceOnly: true,
  },
  {
    name: 'todo',
    severity: 'suggestion',
    message: 'a note says that work remains',
    pattern: /\b(?:TODO|FIXME|XXX|HACK)\b/,
    sourceOnly: true,
  },
];

/** By whole words, so that `src/auth/` and `loginForm.ts` count and `AUTHORS` does not. */
function isSensitive(path: string): boolean {
  const words = path.split(/[^A-Za-z0-9]+|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());
  return SENSITIVE_FILES.test(path) || words.some((word) => SENSITIVE_WORDS.test(word));
}

interface ChangedFile {
  readonly path: string;
  readonly lines: number;
  readonly added: readonly { readonly line: number; readonly text: string }[];
}

function changedFile({ from, to, additions, deletions, chunks }: parseDiff.File): ChangedFile {
  const added = chunks
    .flatMap(({ changes }) => changes)
    .flatMap((change) =>
      change.type === 'add' ? [{ line: change.ln, text: change.content.slice(1, READ_CHARS).trimEnd() }] : [],
    );
  return { path: (to === '/dev/null' ? from : to) ?? '', lines: additions + deletions, added };
}

function isCounted({ path, added }: ChangedFile): boolean {
  const isGenerated = added.some(({ line, text }) => line <= HEADER_LINES && GENERATED_HEADER.test(text));
  return !isGenerated && !UNCOUNTED_PATHS.some((pattern) => pattern.test(path));
}

function findingsIn({ path: file, added }: ChangedFile, rule: Rule): Remark[] {
  const { name, severity, message, pattern, sourceOnly } = rule;
  if (sourceOnly && roleOf(file) !== 'source') return [];
  const hits = added.filter(({ text }) => pattern.test(text)).slice(0, KEPT);
  return hits.map(({ line }) => ({ severity, message, file, line, sources: [name] }));
}

/** The deterministic checks on a unit's patch. */
export function inspectPatch(patch: string): Inspection {
  const files = parseDiff(patch).map(changedFile);
  const counted = files.filter(isCounted);
  return {
    files: counted.length,
    lines: counted.reduce((sum, { lines }) => sum + lines, 0),
    sensitivePaths: files
      .map(({ path }) => path)
      .filter(isSensitive)
      .slice(0, KEPT),
    // The rules are listed gravest first, so it is the lightest findings that are cut.
    findings: RULES.flatMap((rule) => counted.flatMap((file) => findingsIn(file, rule))).slice(0, KEPT),
  };
}
