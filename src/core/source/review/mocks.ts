import type { Finding } from '../../checks/result.js';
import type { Code } from '../code.js';
import { addedCode, type ChangedFile, declaredName } from '../file.js';
import { findingAt } from '../findings.js';
import { pathOf } from '../reading.js';

/** `mockUsers`, `FakeGateway`, `STUB_RESPONSE` */
const DOUBLE_NAME = /^\$?_*(?:[mM]ock|MOCK|[fF]ake|FAKE|[sS]tub|STUB)(?:ed)?[A-Z_]/;
const MEANT_FOR_DOUBLES = /(?:^|[/._-])(?:mocks?|fakes?|stubs?|testing|examples?|demos?|stories)[/._-]/i;

function librariesUsedBy(code: Code): string[] {
  if (code.kind === 'import') return [code.module, ...code.names.map(({ imported }) => `${code.module}.${imported}`)];
  return code.kind === 'call' ? [pathOf(code)] : [];
}

export function productionMocks(file: ChangedFile): Finding[] {
  if (MEANT_FOR_DOUBLES.test(file.path)) return [];
  const knewDoubles = /mock|fake|stub/i.test(file.before?.text ?? '');
  return addedCode(file).flatMap((code) => {
    const library = librariesUsedBy(code).find((spelling) => file.language.mocks.test(spelling));
    const double = library ?? (DOUBLE_NAME.test(declaredName(code)) ? declaredName(code) : undefined);
    if (!double) return [];
    const message = `\`${double}\` puts a stand-in into production code; use the real thing`;
    return [findingAt(code.span, 'production-mock', library || !knewDoubles ? 'error' : 'warning', message)];
  });
}
