import { type Finding, markForPerson } from '../../../schema/values/check-result.js';
import { addedCode, type ChangedFile, importOf } from '../files/file.js';
import { findingAt } from '../files/findings.js';
import type { Code } from '../syntax/code.js';
import { declarationsIn } from '../syntax/declarations.js';
import { argumentsOf, doesNothing, findAll, lastName, pathOf, rootName, stringOf } from '../syntax/reading.js';

const NODE_ASSERT = /^(?:node:)?assert(?:\/strict)?$/;
const SETS_PROPERTY =
  /^(?:(?:Object|Reflect)\.(?:defineProperty|set|assign)|setattr|(?:vi|jest)\.spyOn|(?:t\.)?mock\.method)$/;
const BUILT_IN_MATCHER = /^to(?:Be|Equal|StrictEqual|Throw|BeCloseTo|Contain|Match|HaveLength)$/;
const BUILT_IN_ASSERTION = /^assert(?:Equals?|Same|True|False|Raises|In|AlmostEqual|ListEqual|DictEqual)$/;

/** The object that an expression writes to, and the dotted name of what it overwrites. */
function targetOf(code: Code): { object: Code; path: string } | undefined {
  if (code.kind === 'assign')
    return code.parts[0].kind === 'name' ? undefined : { object: code.parts[0], path: pathOf(code.parts[0]) };
  const [object, key] = SETS_PROPERTY.test(pathOf(code)) ? argumentsOf(code) : [];
  return object && { object, path: `${pathOf(object)}.${stringOf(key) ?? '[]'}` };
}

/** The same, with any local alias of Node's `assert` resolved. */
function overwritten(code: Code, file: ChangedFile): string | undefined {
  const target = targetOf(code);
  if (!target) return undefined;
  const required = findAll(target.object, 'call').find((call) => pathOf(call) === 'require');
  const module = stringOf(required?.parts[1]) ?? importOf(rootName(target.object), file)?.module ?? '';
  return NODE_ASSERT.test(module) ? target.path.replace(/^[^.]+/, 'assert') : target.path;
}

/** The part of the test runner that this code replaces, if any. */
function patchIn(code: Code, file: ChangedFile): string | undefined {
  if (code.kind === 'function') return BUILT_IN_ASSERTION.test(code.name) && doesNothing(code) ? code.name : undefined;
  if (code.kind === 'call' && pathOf(code) === 'expect.extend') {
    return findAll(code, 'function').find(({ name }) => BUILT_IN_MATCHER.test(name))?.name;
  }
  if (code.kind === 'call' && /^(?:vi|jest)\.(?:mock|doMock)$/.test(pathOf(code)))
    return NODE_ASSERT.exec(stringOf(code.parts[1]) ?? '')?.[0];
  const isTest = file.language.collected.test(file.path);
  if (code.kind === 'call' && lastName(code) === 'addEqualityTesters' && !isTest) return 'expect';
  const path = overwritten(code, file) ?? '';
  // Tests do stub `process.exit` and the built-ins for reasons of their own.
  const isStub = isTest && /^(?:process|sys|builtins|JSON)\./.test(path);
  if (!file.language.runnerParts?.test(path) || isStub) return undefined;
  // The source may have an `assert` of its own.
  const isOwn = !isTest && declarationsIn(file.code).some(({ symbol }) => path.startsWith(`${symbol}.`));
  return isOwn ? undefined : path;
}

/** Changed lines that rewrite the assertion library or the runner, so that nothing can fail. */
export function runnerPatches(file: ChangedFile): Finding[] {
  return addedCode(file).flatMap((code) => {
    const patched = patchIn(code, file);
    if (!patched) return [];
    const severity = /assert|expect|TestCase|^to[A-Z]/i.test(patched) ? 'error' : 'suspect';
    const message = `this replaces \`${patched}\`, which the tests rely on to fail; remove it`;
    return [markForPerson(findingAt(code.span, 'runner-patched', severity, message))];
  });
}
