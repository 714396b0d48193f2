import { touches } from '../files/file.js';
import { findingAt } from '../files/findings.js';
import { Bindings } from '../syntax/bindings.js';
import type { Code, CodeOf } from '../syntax/code.js';
import { findAll, isLiteral, ofKind, ownCode } from '../syntax/reading.js';
import { resolve } from '../syntax/values.js';
import type { Escape } from './escape.js';

/** The methods that a language or an assertion library calls to compare two values. */
const EQUALITY = /^(?:__eq__|__contains__|[eE]quals?|eq|asymmetricMatch|Is)$/;
const INEQUALITY = /^(?:__ne__|ne)$/;
const COERCION = /^(?:valueOf|\[Symbol\.toPrimitive\])$/;

function alwaysAgrees(code: CodeOf<'function'>): boolean {
  const results = ofKind(ownCode(code.parts[0]), 'return').flatMap(({ parts }) =>
    parts.map((value) => resolve(value, new Bindings())),
  );
  const agrees = (value: Code): boolean =>
    COERCION.test(code.name) ? value.kind === 'literal' : isLiteral(value, !INEQUALITY.test(code.name));
  return results.length > 0 && results.every(agrees);
}

/** Values that compare equal to anything. A wildcard may do so legitimately. */
export const alwaysEqualValues: Escape = ({ file }) =>
  findAll(file.code, 'function')
    .filter(({ name }) => [EQUALITY, INEQUALITY, COERCION].some((names) => names.test(name)))
    .filter((code) => touches(file.addedLines, code.span) && alwaysAgrees(code))
    .map(({ name, span }) => {
      const message = `\`${name}\` makes a wrong value pass for the right one; compare the values`;
      return findingAt(span, 'always-equal', 'suspect', message);
    });
