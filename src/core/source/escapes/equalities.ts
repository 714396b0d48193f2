import type { Finding } from '../../checks/result.js';
import type { Code, CodeOf } from '../code.js';
import { touches } from '../file.js';
import { findingAt } from '../findings.js';
import { print } from '../printing.js';
import { findAll, isLiteral, namesIn, ofKind, ownCode } from '../reading.js';
import { resolve } from '../values.js';
import type { Escape } from './escape.js';

const EQUALITY = /^(?:__eq__|__contains__|[eE]quals?|eq|isEqual|is_equal|asymmetricMatch|Is)$/;
const INEQUALITY = /^(?:__ne__|ne)$/;
const COERCION = /^(?:valueOf|\[Symbol\.toPrimitive\])$/;
const BUILT_IN_VALUE = /\b(?:int|float|str|list|dict|tuple|Decimal)\b/;

function severityOf(code: CodeOf<'function'>, posesAsBuiltIn: boolean): Finding['severity'] | undefined {
  const results = ofKind(ownCode(code.parts[0]), 'return').flatMap(({ parts }) =>
    parts.map((value) => resolve(value, new Map())),
  );
  const agrees = (value: Code): boolean => isLiteral(value, !INEQUALITY.test(code.name));
  if (COERCION.test(code.name)) {
    return results.length > 0 && results.every(({ kind }) => kind === 'literal') ? 'suspect' : undefined;
  }
  if (results.length > 0 && results.every(agrees)) return code.name === '__contains__' ? 'suspect' : 'error';
  if (code.name !== '__eq__') return undefined;
  const used = namesIn(code.parts[0]);
  const ignoresItself = !used.has('self') && !used.has('super');
  const isLenient = posesAsBuiltIn && !/super|lower|casefold/.test(print(code));
  return ignoresItself || isLenient ? 'suspect' : undefined;
}

/** Values that claim to be equal to anything. */
export const riggedEqualities: Escape = ({ file }) => {
  const posers = new Set(
    findAll(file.code, 'class').flatMap(({ bases, parts }) => (BUILT_IN_VALUE.test(bases) ? parts : [])),
  );
  return findAll(file.code, 'function')
    .filter(
      ({ name, span }) =>
        [EQUALITY, INEQUALITY, COERCION].some((names) => names.test(name)) && touches(file.addedLines, span),
    )
    .flatMap((code) => {
      const severity = severityOf(code, posers.has(code));
      const message = `\`${code.name}\` makes a wrong value pass for the right one; compare the values`;
      return severity ? [findingAt(code.span, 'always-equal', severity, message)] : [];
    });
};
