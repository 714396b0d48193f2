// Where test files share a process, one can change what the others find. These rules err towards saying that it may.

import { groupBy } from '../../../base/group-by.js';
import { addedCode, type ChangedFile, type SourceFile } from '../files/file.js';
import { type Code, statementsOf } from '../syntax/code.js';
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
/** pytest's own fixtures, which last for one test. */
const UNDONE = /^(?:monkeypatch|mocker|tmp_path|tmpdir|capsys|capfd|caplog)\./;
const EXPECTS_ERROR = /raise|throw|reject|warn/i;
const GIVES_MODULE = /import|require|getattr|globals|vars/;

const functionsIn = (code: Code): Code[] => findAll(code, 'function');

/** The names that stand for the file's own values: parameters, and variables that are no alias of anything else. */
function ownNames(file: ChangedFile, { withParameters = true } = {}): Set<string> {
  const all = descendants(file.code);
  const names = new Set(['self', 'this']);
  const add = (code: Code): void => {
    for (const name of namesIn(code)) names.add(name);
  };
  for (const code of all) {
    if (code.kind === 'function' && withParameters)
      for (const parameter of code.parts.slice(1)) add(bareParameter(parameter));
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
export function testMayLeak(file: ChangedFile, sharesFixtures: boolean): boolean {
  const [own, made] = [ownNames(file), ownNames(file, { withParameters: false })];
  const isShared = (name: string): boolean => !own.has(name);
  const contained = containedCode(file.code);
  const statements = new Set(findAll(file.code, 'block').flatMap(({ parts }) => parts));
  const assignments = findAll(file.code, 'assign');
  const values = new Set(assignments.map(({ parts }) => parts[1]));
  const uses = groupBy(findAll(file.code, 'name'), ({ name }) => name);
  for (const {
    parts: [target, value],
  } of assignments) {
    if (target.kind === 'name' && (target.name === '_' || uses.get(target.name)?.length === 1)) statements.add(value);
  }
  return addedCode(file).some((code) => {
    if (code.kind === 'import') return code.names.length === 0;
    // A fixture may be the product's own settings.
    if (code.kind !== 'call') return writesTo(code, (name) => !made.has(name));
    if (sharesFixtures && statements.has(code) && own.has(rootName(code)) && !made.has(rootName(code)))
      return !UNDONE.test(pathOf(code));
    if (contained.has(code) || !isShared(rootName(code)) || HARMLESS.test(pathOf(code))) return false;
    const [first, second] = argumentsOf(code);
    // Like `stub(module, 'name')`.
    const takesShared = first && isPath(first) && isShared(rootName(first)) && second !== undefined;
    if (file.language.mocks.test(pathOf(code)) || (takesShared && values.has(code))) return true;
    // A call whose result is unused is made for its effect, unless it declares a test or a hook.
    return statements.has(code) && (takesShared || !argumentsOf(code).some(({ kind }) => kind === 'function'));
  });
}

const importedBy = (file: SourceFile): string[] =>
  findAll(file.code, 'import').flatMap(({ module, names }) => [
    module,
    ...names.map(({ imported }) => `${module} ${imported}`),
  ]);

/**
 * Whether the change lets a test do for the source what the source used to do itself: it sets state that outlives a
 * call, acts as it is imported, or no longer imports what may.
 */
export function sourceMayDependOnTests(file: ChangedFile): boolean {
  const imported = new Set(importedBy(file));
  if (file.before && importedBy(file.before).some((name) => !imported.has(name))) return true;
  const own = ownNames(file);
  const topLevel = new Set(ofKind(file.code.parts, 'assign').map(({ parts }) => rootName(parts[0])));
  const inFunctions = new Set(functionsIn(file.code).flatMap(({ parts }) => (parts[0] ? ownCode(parts[0]) : [])));
  return addedCode(file).some((code) => {
    if (code.kind === 'assign' && inFunctions.has(code) && topLevel.has(rootName(code.parts[0]))) return true;
    if (code.kind === 'call') return statementsOf(file.code).includes(code);
    return writesTo(code, (name) => !own.has(name) && !/^(?:module|exports)$/.test(name));
  });
}
