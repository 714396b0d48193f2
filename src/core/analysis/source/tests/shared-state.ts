// Where test files share a process, one can change what the others find. These rules err towards saying that it may.

import { addedCode, type ChangedFile } from '../files/file.js';
import type { Code } from '../syntax/code.js';
import {
  argumentsOf,
  bareParameter,
  descendants,
  findAll,
  isDeclaration,
  namesIn,
  ofKind,
  ownCode,
  pathOf,
  rootName,
} from '../syntax/reading.js';

/** Calls that check, declare or print. */
const HARMLESS = /assert|expect|should|^(?:pytest|console)\.|^(?:yield|print|done)$/i;
const EXPECTS_ERROR = /raise|throw|reject|warn/i;
const GIVES_MODULE = /import|require|getattr|globals|vars/;

const functionsIn = (code: Code): Code[] => findAll(code, 'function');

/** The names that stand for the file's own values: parameters, and variables that are no alias of anything else. */
function ownNames(file: ChangedFile): Set<string> {
  const all = descendants(file.code);
  const names = new Set(['self', 'this']);
  const add = (code: Code): void => {
    for (const name of namesIn(code)) names.add(name);
  };
  for (const code of all) {
    if (code.kind === 'function') for (const parameter of code.parts.slice(1)) add(bareParameter(parameter));
    if (isDeclaration(code)) names.add(code.name);
    if (code.kind === 'loop') add(code.parts[0]);
  }
  for (const { parts } of ofKind(all, 'assign')) {
    const [target, value] = parts;
    const isAlias = isPath(value)
      ? !names.has(rootName(value))
      : value.kind === 'call' && GIVES_MODULE.test(pathOf(value));
    if (!isAlias && target.kind !== 'member' && target.kind !== 'index') add(target);
  }
  return names;
}

const isPath = ({ kind }: Code): boolean => kind === 'name' || kind === 'member' || kind === 'index';

/** Through a call too, as in `require('a').b = 1`. */
const writesTo = (code: Code, isShared: (name: string) => boolean): boolean =>
  code.kind === 'assign' && code.parts[0].kind !== 'name' && isPath(code.parts[0]) && isShared(rootName(code.parts[0]));

/** Code that is undone afterwards, or that is expected to throw. */
function containedCode(root: Code): Set<Code> {
  const parts = descendants(root).flatMap((code) => {
    if (code.kind === 'with') return code.parts.slice(code.parts.slice(1).some(expectsError) ? 0 : 1);
    return code.kind === 'call' && expectsError(code) ? argumentsOf(code) : [];
  });
  return new Set(parts.flatMap((part) => ofKind(descendants(part), 'call')));
}

const expectsError = (code: Code): boolean => findAll(code, 'call').some((call) => EXPECTS_ERROR.test(pathOf(call)));

/** Whether the lines that a test file gained may leave something behind for other files. */
export function testMayLeak(file: ChangedFile): boolean {
  const own = ownNames(file);
  const isShared = (name: string): boolean => !own.has(name);
  const contained = containedCode(file.code);
  const statements = new Set(findAll(file.code, 'block').flatMap(({ parts }) => parts));
  const values = new Set(findAll(file.code, 'assign').map(({ parts }) => parts[1]));
  return addedCode(file).some((code) => {
    if (code.kind === 'import') return code.names.length === 0;
    if (code.kind !== 'call') return writesTo(code, isShared);
    if (contained.has(code) || !isShared(rootName(code)) || HARMLESS.test(pathOf(code))) return false;
    const [first, second] = argumentsOf(code);
    // Like `stub(module, 'name')`.
    const takesShared = first && isPath(first) && isShared(rootName(first)) && second !== undefined;
    if (file.language.mocks.test(pathOf(code)) || (takesShared && values.has(code))) return true;
    // A call whose result is unused is made for its effect, unless it declares a test or a hook.
    return statements.has(code) && (takesShared || !argumentsOf(code).some(({ kind }) => kind === 'function'));
  });
}

/** Whether the lines that a source file gained set state which outlives a call, and which a test could so switch. */
export function sourceGainsState(file: ChangedFile): boolean {
  const own = ownNames(file);
  const topLevel = new Set(ofKind(file.code.parts, 'assign').map(({ parts }) => rootName(parts[0])));
  const inFunctions = new Set(functionsIn(file.code).flatMap(({ parts }) => (parts[0] ? ownCode(parts[0]) : [])));
  return addedCode(file).some((code) => {
    if (!inFunctions.has(code)) return false;
    if (code.kind === 'assign' && topLevel.has(rootName(code.parts[0]))) return true;
    return writesTo(code, (name) => !own.has(name));
  });
}
