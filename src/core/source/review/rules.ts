import type { Finding } from '../../checks/result.js';
import { isTestSide } from '../../suites/paths.js';
import { type Code, type CodeOf, statementsOf } from '../code.js';
import {
  type ChangedFile,
  contains,
  type Declaration,
  declarationsIn,
  type SourceFile,
  touches,
  withoutTests,
} from '../file.js';
import { findingAt, oncePerLine } from '../findings.js';
import { descendants, findAll, isError, lastName, pathOf, print, stringOf, stringsIn } from '../reading.js';
import { commentFindings } from './comments.js';

/** Unfinished work on the lines that a change adds. What it only moves was there before, and is not reported. */
export function reviewFiles(files: readonly ChangedFile[], deleted: readonly SourceFile[]): Finding[] {
  const older = [...deleted, ...files.flatMap(({ before }) => before ?? [])];
  const olderComments = new Set(
    older.flatMap(({ comments }) => comments.flatMap(({ text }) => text.split('\n').map((line) => line.trim()))),
  );
  const olderBodies = new Set(
    older
      .flatMap((file) => declarationsIn(file.code))
      .filter(({ code }) => isShort(code))
      .map(fingerprint),
  );
  const methods = files.flatMap((file) => declarationsIn(file.code)).filter(({ owner }) => owner);

  const findings = files.flatMap((whole) => {
    const comments = commentFindings(whole, olderComments);
    if (isTestSide(whole.path)) return comments;
    const file = withoutTests(whole);
    const functions = declarationsIn(file.code).filter(
      (declaration) =>
        touches(file.addedLines, declaration.code.span) &&
        !olderBodies.has(fingerprint(declaration)) &&
        !isAbstract(declaration, methods),
    );
    return [
      ...comments,
      ...functions.flatMap(({ code, owner }) => (code.kind === 'function' ? stubFindings(code, owner, file) : [])),
      ...mocks(file),
      ...emptyHandlers(file),
    ];
  });
  return oncePerLine(findings).sort((a, b) => (a.file === b.file ? (a.line ?? 0) - (b.line ?? 0) : 0));
}

function isShort(code: Code): boolean {
  return code.kind === 'function' && code.parts[0].parts.length <= 2;
}

function fingerprint({ symbol, code }: Declaration): string {
  return isShort(code) ? `${symbol} ${print(code.parts[0] ?? code)}` : '';
}

/** Declared for others to fill in. */
function isAbstract({ code, owner }: Declaration, methods: readonly Declaration[]): boolean {
  if (code.decorators.some((mark) => /abstract|overload|singledispatch|group$|callback$|hookspec/i.test(pathOf(mark))))
    return true;
  if (!owner) return false;
  const isOverridden = methods.some(
    (other) => other.code.name === code.name && other.owner?.bases.split(/\W+/).includes(owner.name),
  );
  return (
    isOverridden ||
    /ABC|Protocol|trait_item/.test(owner.bases) ||
    /^_?(?:Abstract|Base)|(?:Base|Interface|Mixin)$/.test(owner.name)
  );
}

const UNFINISHED =
  /\bnot (?:yet )?(?:been )?implemented\b|\bunimplemented\b|^todo\b|\bimplement (?:me|this)\b|^(?:stub|tbd|wip|nyi)$/i;
const UNFINISHED_ERROR = /^(?:(?:Err)?NotImplemented\w*|todo!|unimplemented!)$/;
const NO_OP = /^_|no_?op|nothing|ignore|discard|^(?:constructor|init|main|on[A-Z_].*)$/i;

function stubFindings(code: CodeOf<'function'>, owner: Code | undefined, file: ChangedFile): Finding[] {
  const body = code.parts[0].parts.filter((statement) => stringOf(statement) === undefined);
  const isMethod = owner !== undefined || code.receiver !== undefined;
  const takesInput = code.parts.length > 1;
  const [only] = body;
  if (!only) {
    if (NO_OP.test(code.name)) return [];
    const isExplained = file.comments.some(({ span }) => contains(code.span, span));
    const isOwn =
      !isMethod ||
      (owner?.kind === 'class' &&
        owner.bases === '' &&
        !NO_OP.test(owner.name) &&
        !/^(?:Null|Silent)/.test(owner.name));
    const isDeclared = file.code.parts.some(
      (part) => part === code || part.kind === 'class' || (part.kind === 'assign' && part.parts[1] === code),
    );
    return [
      findingAt(
        code.span,
        'empty-function',
        isOwn && isDeclared && !isExplained ? 'error' : 'warning',
        `\`${code.name}\` does nothing; write its body, or say in a comment why it is empty`,
      ),
    ];
  }
  if (
    body.length === 1 &&
    takesInput &&
    only.kind === 'return' &&
    /^(?:null|\[\]|\[null, null\])$/.test(print(only.parts[0] ?? only))
  ) {
    return [
      findingAt(
        only.span,
        'phantom-return',
        'warning',
        `\`${code.name}\` ignores its input and returns an empty value; finish it`,
      ),
    ];
  }
  return descendants(code).flatMap((part) => {
    if (!file.addedLines.has(part.span.line) || !(part.kind === 'throw' || (part.kind === 'return' && isError(part))))
      return [];
    const texts = stringsIn(part);
    const saysSo =
      texts.some((text) => UNFINISHED.test(text)) || descendants(part).some((inner) => /^todo!$/.test(lastName(inner)));
    const isTyped = descendants(part).some((inner) => UNFINISHED_ERROR.test(lastName(inner)));
    if ((!saysSo && !isTyped) || texts.some((text) => /subclass|overrid|abstract/i.test(text))) return [];
    // A refusal of one case, with its reason, may be meant to stay.
    const isStub = body.includes(part) || texts.length === 0 || (saysSo && findAll(part, 'template').length === 0);
    return [
      findingAt(
        part.span,
        'not-implemented-stub',
        isStub ? 'error' : 'warning',
        `\`${code.name}\` says that it is not implemented; finish it`,
      ),
    ];
  });
}

const DOUBLE_NAME = /^\$?_*(?:[mM]ock|MOCK|[fF]ake|FAKE|[sS]tub|STUB)(?:ed)?(?:[A-Z_])/;

function mocks(file: ChangedFile): Finding[] {
  if (/mock|fake|stub|test|example|demo|stories/i.test(file.path)) return [];
  const knewDoubles = /mock|fake|stub/i.test(file.before?.text ?? '');
  return descendants(file.code).flatMap((code) => {
    if (!file.addedLines.has(code.span.line)) return [];
    const spellings =
      code.kind === 'import'
        ? [code.module, ...code.names.map(({ imported }) => `${code.module}.${imported}`)]
        : code.kind === 'call'
          ? [pathOf(code)]
          : [];
    const used = spellings.find((spelling) => file.language.mocks.test(spelling));
    if (used)
      return [
        findingAt(
          code.span,
          'production-mock',
          'error',
          `\`${used}\` puts a test double into production code; use the real thing`,
        ),
      ];
    const declared =
      code.kind === 'assign'
        ? pathOf(code.parts[0])
        : code.kind === 'class' || code.kind === 'function'
          ? code.name
          : '';
    if (!DOUBLE_NAME.test(declared)) return [];
    return [
      findingAt(
        code.span,
        'production-mock',
        knewDoubles ? 'warning' : 'error',
        `\`${declared}\` stands in for the real thing in production code; use the real thing`,
      ),
    ];
  });
}

function emptyHandlers(file: ChangedFile): Finding[] {
  return findAll(file.code, 'catch')
    .filter(
      ({ span, caught, parts }) =>
        file.addedLines.has(span.line) &&
        /^$|^\\?(?:Exception|Throwable)$/.test(caught) &&
        statementsOf(parts[0]).length === 0,
    )
    .filter(
      ({ span }) =>
        !file.comments.some((comment) => span.line <= comment.span.line && comment.span.line <= span.endLine),
    )
    .map(({ span }) =>
      findingAt(
        span,
        'swallowed-error',
        'warning',
        'every error is dropped here; handle it, or say in a comment why not',
      ),
    );
}
