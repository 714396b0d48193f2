import { memoize } from '../../../base/memoize.js';
import type { Finding } from '../../../schema/values/check-result.js';
import { type ChangedFile, commentsOn, contains, type SourceFile, touches } from '../files/file.js';
import { findingAt } from '../files/findings.js';
import type { Code, CodeOf } from '../syntax/code.js';
import { type Declaration, declarationsIn, variablesIn } from '../syntax/declarations.js';
import { print } from '../syntax/printing.js';
import {
  descendants,
  findAll,
  isDeclaration,
  isError,
  lastName,
  pathOf,
  stringOf,
  stringsIn,
} from '../syntax/reading.js';

const UNFINISHED =
  /\bnot (?:yet )?(?:been )?implemented\b|\bunimplemented\b|^todo\b|\bcoming soon\b|\bnot (?:done|written|finished) yet\b|\bimplement (?:me|this)\b|^(?:stub|tbd|wip|nyi)$/i;
const UNFINISHED_ERROR = /^(?:(?:Err)?NotImplemented\w*|todo!|unimplemented!)$/;
const NO_OP = /^_|no_?op|nothing|ignore|discard|^(?:Null|Silent|on[A-Z_])|^(?:constructor|init|main)$/i;
const MEANT_TO_BE_EMPTY = /\b(?:no-?op|nothing|empty|intentional\w*|on purpose)\b/i;
const EMPTY_VALUE = /^(?:null|\[\]|\[null, null\])$/;

/** `older` tells which stubs were there before, and `newer` which methods are overridden. */
export function stubFinder(
  older: readonly SourceFile[],
  newer: readonly SourceFile[],
): (file: ChangedFile) => Finding[] {
  const fingerprint = ({ symbol, code }: Declaration): string => `${symbol} ${print(code)}`;
  const isShort = ({ code }: Declaration): boolean => code.kind === 'function' && code.parts[0].parts.length <= 2;
  const known = new Set(older.flatMap(functionsIn).filter(isShort).map(fingerprint));
  const overridden = new Set(
    newer
      .flatMap((file) => declarationsIn(file.code))
      .flatMap(({ code, owner }) => owner?.bases.split(/\W+/).map((base) => `${base}.${code.name}`) ?? []),
  );

  return (file) =>
    functionsIn(file).flatMap((declaration) => {
      const { code, owner } = declaration;
      if (code.kind !== 'function' || !touches(file.addedLines, code.span)) return [];
      if ((isShort(declaration) && known.has(fingerprint(declaration))) || isAbstract(declaration, overridden))
        return [];
      if (code.name === '') return refusals(code, file);
      return [...emptyBody(code, owner, file), ...phantomReturn(code), ...refusals(code, file)];
    });
}

/** Includes anonymous functions, such as a default export or a route's handler. */
function functionsIn(file: SourceFile): Declaration[] {
  const outermost = descendants(file.code, (code) => !isDeclaration(code)).filter(isDeclaration);
  const nameless = outermost
    .filter(({ name }) => name === '')
    .flatMap((code) => (code.kind === 'class' ? declarationsIn(code) : [{ symbol: '', code, owner: undefined }]));
  return [...declarationsIn(file.code), ...nameless];
}

/** Whether it is declared for subclasses to implement. */
function isAbstract({ code, owner }: Declaration, overridden: ReadonlySet<string>): boolean {
  if (code.decorators.some((mark) => /abstract|overload|singledispatch|group$|callback$|hookspec/i.test(pathOf(mark))))
    return true;
  if (!owner) return false;
  return (
    overridden.has(`${owner.name}.${code.name}`) ||
    /ABC|Protocol|trait_item|^abstract\b/.test(owner.bases) ||
    /^_?(?:Abstract|Base)|(?:Base|Interface|Mixin)$/.test(owner.name)
  );
}

/** Without the docstring. */
function bodyOf(code: CodeOf<'function'>): Code[] {
  return code.parts[0].parts.filter((statement) => stringOf(statement) === undefined);
}

const topLevelValues = memoize((root: Code) => new Set(root.parts.flatMap((part) => [part, part.parts[1]])));

function emptyBody(code: CodeOf<'function'>, owner: CodeOf<'class'> | undefined, file: ChangedFile): Finding[] {
  if (bodyOf(code).length > 0 || NO_OP.test(code.name)) return [];

  const beside = commentsOn(file, { line: code.span.line - 3, endLine: code.span.endLine });
  const notes = [...beside.map(({ text }) => text), ...stringsIn(code.parts[0])];
  if (notes.some((text) => MEANT_TO_BE_EMPTY.test(text))) return [];
  // A method may be empty because an interface or a base class asks for it, and a callback because its caller does.
  const isFree = owner ? owner.bases === '' && !NO_OP.test(owner.name) : topLevelValues(file.code).has(code);
  const isReplaced = variablesIn(file.code).has(code.name);
  const hasComment = beside.some(({ span, text }) => contains(code.span, span) || /only/i.test(text));
  const severity = isFree && !isReplaced && !code.receiver && !hasComment ? 'error' : 'warning';
  const message = `\`${code.name}\` does nothing; write its body, or say in a comment that it is meant to be empty`;
  return [findingAt(code.span, 'empty-function', severity, message)];
}

function phantomReturn(code: CodeOf<'function'>): Finding[] {
  const [only, ...more] = bodyOf(code);
  const givesNothing = only?.kind === 'return' && EMPTY_VALUE.test(only.parts.map(print).join());
  if (!givesNothing || more.length > 0 || code.parts.length === 1) return [];
  const message = `\`${code.name}\` ignores its input and returns an empty value; finish it`;
  return [findingAt(only.span, 'phantom-return', 'warning', message)];
}

/** Thrown errors and return values that say "not implemented". */
function refusals(code: CodeOf<'function'>, file: ChangedFile): Finding[] {
  const body = new Set(bodyOf(code));
  const isRefusal = (part: Code): boolean =>
    part.kind === 'throw' || (part.kind === 'return' && (isError(part) || body.size === 1));
  return descendants(code)
    .filter((part) => file.addedLines.has(part.span.line) && isRefusal(part))
    .flatMap((part) => {
      const texts =
        part.kind === 'throw' || isError(part) ? stringsIn(part) : part.parts.flatMap((value) => stringOf(value) ?? []);
      const names = descendants(part)
        .map(lastName)
        .filter((name) => part.kind === 'throw' || name.startsWith('Err'));
      const saysSo = texts.some((text) => UNFINISHED.test(text)) || names.includes('todo!');
      const isForSubclasses = texts.some((text) => /subclass|overrid|abstract/i.test(text));
      if (isForSubclasses || (!saysSo && !names.some((name) => UNFINISHED_ERROR.test(name)))) return [];
      // Rejecting one case, with a reason, may be deliberate.
      const isStub = body.has(part) || texts.length === 0 || (saysSo && findAll(part, 'template').length === 0);
      const message = `${code.name ? `\`${code.name}\`` : 'this function'} says that it is not implemented; finish it`;
      return [findingAt(part.span, 'not-implemented-stub', isStub ? 'error' : 'warning', message)];
    });
}
