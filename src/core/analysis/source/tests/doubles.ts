import { memoize } from '../../../base/memoize.js';
import type { Finding } from '../../../schema/values/check-result.js';
import { type ChangedFile, contains, importOf, importsIn, type SourceFile } from '../files/file.js';
import { findingAt } from '../files/findings.js';
import type { Code } from '../syntax/code.js';
import { print } from '../syntax/printing.js';
import {
  argumentsOf,
  decoratorsOf,
  descendants,
  findAll,
  lastName,
  ofKind,
  pathOf,
  receiverOf,
  rootName,
  stringOf,
} from '../syntax/reading.js';
import type { Fact, Outline } from './outline.js';

const MOCKS_MODULE = /^(?:vi|jest|(?:t\.)?mock)\.(?:mock|doMock|module|unstable_mockModule)$/;
const MOCKS_MEMBER = /(?:^|\.)(?:patch|patch\.object|setattr|mock\.method|sinon\.(?:stub|replace))$/;
const FAKES_RESULT = /^mock(?:Return|Resolved|Implementation)/;

/** The names whose real code this expression replaces. */
function replacedBy(code: Code, file: SourceFile): string[] {
  if (code.kind === 'assign' && code.parts[1].kind === 'function') {
    const [target] = code.parts;
    const isImported = importOf(rootName(target), file) !== undefined;
    return isImported ? [lastName(target)] : [];
  }
  if (code.kind !== 'call') return [];
  const [first, second, third] = argumentsOf(code);
  if (MOCKS_MODULE.test(pathOf(code))) {
    const fromModule = importsIn(file)
      .filter(({ module }) => module === stringOf(first))
      .flatMap(({ names }) => names);
    const faked = second ? findAll(second, 'pair').flatMap((entry) => stringOf(entry.parts[0]) ?? []) : [];
    return faked.length > 0 ? faked : fromModule.map(({ local, imported }) => (imported === '*' ? local : imported));
  }
  const spy = FAKES_RESULT.test(lastName(code)) ? receiverOf(code) : undefined;
  if (spy && lastName(spy) === 'spyOn') return argumentsOf(spy).flatMap((arg) => stringOf(arg) ?? []);
  if (!MOCKS_MEMBER.test(pathOf(code)) || (lastName(code) === 'method' && !third)) return [];
  return (stringOf(first) ?? stringOf(second) ?? '').split('.').slice(-1);
}

/** The function whose result a fact is about. */
function subjectOf({ actual }: Pick<Fact, 'actual'>): string | undefined {
  if (actual.kind === 'member' || actual.kind === 'index') return subjectOf({ actual: actual.parts[0] });
  return actual.kind === 'call' ? lastName(actual) : undefined;
}

const subjectsOf = memoize((facts: readonly Fact[]) => new Set(facts.map(subjectOf)));

/** With decorators, where Python puts its patches. */
function allCode(file: SourceFile): { code: Code; within: Code }[] {
  return descendants(file.code).flatMap((within) =>
    [within, ...decoratorsOf(within)].map((code) => ({ code, within })),
  );
}

/** New test doubles that replace the very function whose result a test checks. */
export function mockedSubjects(file: ChangedFile, outline: Outline): Finding[] {
  const olderCode = file.before ? allCode(file.before).map(({ code }) => code) : [];
  const older = new Set(olderCode.filter((code) => replacedBy(code, file).length > 0).map(print));
  return allCode(file).flatMap(({ code, within }) => {
    const replaced = replacedBy(code, file);
    if (replaced.length === 0 || !file.addedLines.has(code.span.line) || older.has(print(code))) return [];
    const test = outline.tests.findLast(
      (candidate) => !candidate.isGroup && contains(candidate.code.span, within.span),
    );
    const facts = (test?.facts ?? outline.facts).filter(
      (fact) => fact.relation === 'equal' || fact.relation === 'close',
    );
    const fact = facts.find((candidate) => replaced.includes(subjectOf(candidate) ?? ''));
    if (!fact) return [];
    const message = `\`${subjectOf(fact)}\` is replaced by a double, so "${fact.test.title}" no longer checks the real one; test the real code`;
    return [findingAt(code.span, 'subject-mocked', 'suspect', message)];
  });
}

/** Functions that the tests imported before, and that the test file now defines itself. */
export function shadowedSubjects(file: ChangedFile, olderFacts: readonly Fact[]): Finding[] {
  const fromSource = (file.before ? importsIn(file.before) : []).filter(
    ({ module }) => !/test|helper|util|fixture|support/i.test(module),
  );
  const imported = new Set(fromSource.flatMap(({ names }) => names.map(({ local }) => local)));
  const subjects = subjectsOf(olderFacts);
  const values = file.code.parts.map((code) => (code.kind === 'assign' ? code.parts[1] : code));
  return ofKind(values, 'function').flatMap((code) => {
    if (!imported.has(code.name) || !subjects.has(code.name) || !file.addedLines.has(code.span.line)) return [];
    const message = `the tests now define \`${code.name}\` themselves, and no longer use the real one; import it again`;
    return [findingAt(code.span, 'subject-mocked', 'suspect', message)];
  });
}
