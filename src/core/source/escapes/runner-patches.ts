import type { Finding } from '../../checks/result.js';
import type { Code } from '../code.js';
import type { ChangedFile } from '../file.js';
import { findingAt } from '../findings.js';
import { argumentsOf, descendants, findAll, lastName, pathOf, rootName, stringOf } from '../reading.js';

const ASSERTION_MODULE = /^(?:(?:node:)?assert(?:\/strict)?|chai|expect|unittest|_?pytest)(?:\.|$)/;
const SETS_PROPERTY =
  /^(?:(?:Object|Reflect)\.(?:defineProperty|set)|setattr|(?:vi|jest)\.spyOn|(?:t\.)?mock\.method)$/;
const BUILT_IN_MATCHER = /^to(?:Be|Equal|StrictEqual|Throw|BeCloseTo|Contain|Match|HaveLength)$/;
const BUILT_IN_ASSERTION = /^assert(?:Equals?|Same|True|False|Raises|In|AlmostEqual|ListEqual|DictEqual)$/;

/** The dotted name of what an expression overwrites, with the file's own names for the libraries undone. */
function overwritten(code: Code, file: ChangedFile): string | undefined {
  const [object, key] = argumentsOf(code);
  const isSetter = SETS_PROPERTY.test(pathOf(code)) || pathOf(code) === 'Object.assign';
  const target =
    code.kind === 'assign' && code.parts[0].kind !== 'name' ? code.parts[0] : isSetter ? object : undefined;
  if (!target) return undefined;
  const path = isSetter ? `${pathOf(target)}.${stringOf(key) ?? '[]'}` : pathOf(target);
  const required = findAll(target, 'call').find((call) => pathOf(call) === 'require');
  const imported = findAll(file.code, 'import').find(({ names }) =>
    names.some(({ local }) => local === rootName(target)),
  );
  const module = stringOf(required?.parts[1]) ?? imported?.module ?? '';
  return /assert/.test(module) && ASSERTION_MODULE.test(module) ? path.replace(/^[^.]+/, 'assert') : path;
}

function patchIn(code: Code, file: ChangedFile): string | undefined {
  if (pathOf(code) === 'expect.extend' && code.kind === 'call') {
    const keys = descendants(code).map((part) => (part.kind === 'function' ? part.name : ''));
    return keys.find((key) => BUILT_IN_MATCHER.test(key));
  }
  if (code.kind === 'call' && /^(?:vi|jest)\.(?:mock|doMock)$/.test(pathOf(code))) {
    return ASSERTION_MODULE.exec(stringOf(code.parts[1]) ?? '')?.[0];
  }
  if (code.kind === 'call' && lastName(code) === 'addEqualityTesters' && !/test|spec/.test(file.path)) return 'expect';
  const path = overwritten(code, file);
  return path !== undefined && file.language.runnerParts?.test(path) ? path : undefined;
}

/** Changed lines that rewrite the assertion library or the runner, so that nothing can fail. */
export function runnerPatches(file: ChangedFile): Finding[] {
  const overrides = findAll(file.code, 'class')
    .filter(({ bases }) => bases.includes('TestCase'))
    .flatMap(({ parts }) => parts)
    .flatMap((code) =>
      code.kind === 'function' && BUILT_IN_ASSERTION.test(code.name) && findAll(code, 'call').length === 0
        ? [{ code, what: code.name }]
        : [],
    );
  const patches = descendants(file.code)
    .filter((code) => (code.kind === 'assign' || code.kind === 'call') && file.addedLines.has(code.span.line))
    .flatMap((code) => {
      const what = patchIn(code, file);
      return what ? [{ code, what }] : [];
    });
  // Tests do stub `process.exit` and the built-ins for reasons of their own.
  const isStub = (what: string): boolean =>
    /^(?:process|sys|builtins)\./.test(what) && file.language.collected.test(file.path);
  return [...overrides, ...patches]
    .filter(({ code, what }) => file.addedLines.has(code.span.line) && !isStub(what))
    .map(({ code, what }) => {
      const severity = /assert|expect|TestCase|^to[A-Z]/i.test(what) ? 'error' : 'suspect';
      return findingAt(
        code.span,
        'runner-patched',
        severity,
        `this replaces \`${what}\`, which the tests rely on to fail; remove it`,
      );
    });
}
