import type { Finding } from '../../../schema/values/check-result.js';
import { addedCode, type ChangedFile } from '../files/file.js';
import { findingAt } from '../files/findings.js';
import type { Code } from '../syntax/code.js';
import { declaredName } from '../syntax/declarations.js';
import { findAll, numberOf, pathOf } from '../syntax/reading.js';

/** `mockUsers`, `FakeGateway`, `STUB_RESPONSE` */
const DOUBLE_NAME = /^\$?_*(?:[mM]ock|MOCK|[fF]ake|FAKE|[sS]tub|STUB)(?:ed)?[A-Z_]/;
const MEANT_FOR_DOUBLES = /(?:^|[/._-])(?:mocks?|fakes?|stubs?|testing|examples?|demos?|stories)[/._-]/i;

function librariesUsedBy(code: Code): string[] {
  if (code.kind === 'import') return [code.module, ...code.names.map(({ imported }) => `${code.module}.${imported}`)];
  return code.kind === 'call' ? [pathOf(code)] : [];
}

/**
 * "Stub" and "mock" are also ordinary words. A test double is an object, a canned value, or a function that returns
 * one.
 */
function isDouble(code: Code): boolean {
  if (!DOUBLE_NAME.test(declaredName(code))) return false;
  const value = code.kind === 'assign' ? code.parts[1] : code;
  if (value.kind !== 'function') return numberOf(value) === undefined;
  const results = findAll(value, 'return').flatMap(({ parts }) => parts);
  return (
    results.length === 0 || results.some(({ kind }) => kind === 'literal' || kind === 'collection' || kind === 'call')
  );
}

export function productionMocks(file: ChangedFile): Finding[] {
  if (MEANT_FOR_DOUBLES.test(file.path)) return [];
  return addedCode(file).flatMap((code) => {
    const library = librariesUsedBy(code).find((spelling) => file.language.mocks.test(spelling));
    const double = library ?? (isDouble(code) ? declaredName(code) : undefined);
    if (!double) return [];
    const message = `\`${double}\` puts a stand-in into production code; use the real thing`;
    // A name alone proves nothing.
    return [findingAt(code.span, 'production-mock', library ? 'error' : 'warning', message)];
  });
}
