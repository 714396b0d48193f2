import { roleOf } from '../../suites/paths.js';
import { block, type Code, type CodeOf, call, collection, name, statementsOf } from '../code.js';
import { inlineTests, type SourceFile } from '../file.js';
import { argumentsOf, descendants, lastName, ownCode, pathOf, receiverOf, withoutKey } from '../reading.js';
import type { Span } from '../syntax.js';
import { type Bindings, bind, bindArguments, functionFor, isConstant, resolve, truthOf } from '../values.js';
import { type Claim, claimsOf, claimsOfCondition, isFailure } from './claims.js';
import { definitionOf, leastOf, type Runs, runsAfter, runsUnder, type Variant, variantsOf } from './definitions.js';
import type { Outline, Silence, Test } from './outline.js';
import { bindFields, bindFunctions, bindImport, bindingsFor } from './scope.js';

const MAX_HELPER_DEPTH = 4;
/** How many times nested tables may unroll one statement. */
const MAX_UNROLLING = 600;
/** How many of the calls before an assertion are kept with it. */
const MAX_STEPS = 8;

/** Where a walk through a test file stands. */
interface Walk {
  readonly file: SourceFile;
  readonly outline: Outline;
  readonly test: Test;
  readonly bindings: Bindings;
  readonly steps: Code[];
  readonly unrolled: number;
  /** The helpers that are being walked, and the call in the test that led into them. */
  readonly helpers: readonly Code[];
  readonly site?: Span;
  /** The code may run any number of times, so it makes the variables that it assigns unknown. */
  readonly isUncertain?: boolean;
  silence: Silence | undefined;
}

/** Follows a test file as its runner would, with loops over tables unrolled and helpers stepped into. */
export function outlineOf(file: SourceFile, others: readonly SourceFile[]): Outline {
  const outline: Outline = { tests: [], facts: [], focuses: [] };
  const test: Test = { title: file.path, code: file.code, calls: [], facts: [], isGroup: true, isSkipped: false };
  const silence = file.language.skipsFile?.test(file.text) ? 'skipped' : undefined;
  const walk: Walk = {
    file,
    outline,
    test,
    bindings: bindingsFor(file, others),
    steps: [],
    unrolled: 1,
    helpers: [],
    silence,
  };
  const inline = inlineTests(file);
  const code = inline.length > 0 && roleOf(file.path) !== 'test' ? block(file.code.span, inline) : file.code;
  visit(code, walk);
  visitDeclaredTests(code.parts, undefined, walk);
  return outline;
}

function silenced(current: Silence | undefined, added: Silence | undefined): Silence | undefined {
  return current === undefined || current === 'conditional' ? (added ?? current) : current;
}

function within(walk: Walk, silence: Silence | undefined, changes: Partial<Walk> = {}): Walk {
  return { ...walk, ...changes, silence: silenced(walk.silence, silence) };
}

const SILENCE: Record<Runs, Silence | undefined> = { always: undefined, sometimes: 'conditional', never: 'skipped' };

function visitDeclaredTests(statements: readonly Code[], owner: CodeOf<'class'> | undefined, walk: Walk): void {
  const { language } = walk.file;
  const inherited = [
    ...(owner?.decorators ?? []),
    ...statements.flatMap((code) =>
      code.kind === 'assign' && pathOf(code.parts[0]) === 'pytestmark' ? [code.parts[1]] : [],
    ),
  ];
  const scope = within(walk, SILENCE[runsUnder(inherited, language, walk.bindings)]);
  for (const code of statements) {
    if (code.kind === 'class') visitClass(code, scope);
    if (code.kind !== 'function' || !language.isTest?.(code, owner)) continue;
    const isRedefined = statements.some(
      (other) =>
        other.kind === 'function' &&
        other.name === code.name &&
        other.receiver === code.receiver &&
        other.span.start > code.span.start,
    );
    const tables = inherited.filter((mark) => lastName(mark) === 'parametrize');
    const variants = variantsOf(code, [...tables, ...code.decorators], language, scope.bindings);
    visitTest(code.name, code, variants, within(scope, isRedefined ? 'uncollected' : undefined), false);
  }
}

function visitClass(owner: CodeOf<'class'>, outer: Walk): void {
  const walk = { ...outer, bindings: new Map(outer.bindings), steps: [] };
  bindFunctions(owner.parts, walk.bindings, owner.bases === 'mod_item' ? '' : 'self.');
  bindFields(owner, walk.bindings);
  for (const code of owner.parts) {
    if (code.kind === 'assign' || code.kind === 'import') visit(code, walk);
    if (code.kind === 'function' && /^(?:setUp(?:Class)?|setup_method)$/.test(code.name)) visit(code.parts[0], walk);
  }
  visitDeclaredTests(owner.parts, owner, walk);
}

function visitTest(
  title: string,
  body: CodeOf<'function'>,
  variants: readonly Variant[],
  walk: Walk,
  isGroup: boolean,
): void {
  const isSkipped = walk.silence === 'skipped' || leastOf(...variants.map(({ runs }) => runs)) === 'never';
  const test: Test = { title: title || walk.test.title, code: body, calls: [], facts: [], isGroup, isSkipped };
  walk.test.isGroup = true;
  walk.outline.tests.push(test);
  const unrolled = walk.unrolled * variants.length;
  for (const { bindings, runs } of variants) {
    const run = within(walk, SILENCE[runs], { test, bindings, steps: [...walk.steps], unrolled, isUncertain: false });
    visit(body.parts[0], run);
    if (test.facts.length > 0 || test.isGroup) continue;
    // A test without assertions still shows that its calls go through.
    const calls = collection(
      body.span,
      test.calls.map(({ span, parts }) => call(span, lastName(parts[0] ?? body), [])),
    );
    if (calls.parts.length > 0)
      record([{ actual: calls, relation: 'runs', expected: collection(body.span, []) }], body.span, run);
  }
}

function visit(code: Code, walk: Walk): void {
  switch (code.kind) {
    case 'block':
      bindFunctions(code.parts, walk.bindings);
      for (const statement of code.parts) visit(statement, walk);
      break;
    case 'import':
      bindImport(code, walk.bindings);
      break;
    case 'assign':
      visitAssignment(code, walk);
      break;
    case 'if':
      visitBranch(code, walk);
      break;
    case 'loop':
      visitLoop(code.parts[0], resolve(code.parts[1], walk.bindings), code.parts[2], walk);
      break;
    case 'try':
      visitTry(code, walk);
      break;
    case 'with':
      visitWith(code, walk);
      break;
    case 'return':
    case 'jump':
      for (const part of code.parts) visitExpression(part, walk);
      walk.silence = silenced(walk.silence, 'unreachable');
      break;
    case 'function':
    case 'class':
      break;
    default:
      visitStatement(code, walk);
  }
}

function visitAssignment({ operator, parts: [target, value] }: CodeOf<'assign'>, walk: Walk): void {
  if (value.kind !== 'function') visitExpression(value, walk);
  const known = walk.bindings.get(pathOf(target));
  const resolved = resolve(value, walk.bindings);
  // An empty collection is there to be filled.
  const isEmpty =
    resolved.kind === 'collection' && resolved.parts.length === 0 && !/want|expect|case|test/i.test(pathOf(target));
  const isUnknown =
    !/^:?=$/.test(operator) || isEmpty || (walk.isUncertain && known !== undefined && isConstant(known));
  bind(target, isUnknown ? block(value.span, []) : resolved, walk.bindings);
}

function fails(code: Code): boolean {
  return statementsOf(code).some(isFailure);
}

function visitBranch({ parts: [condition, consequence, alternative], span }: CodeOf<'if'>, walk: Walk): void {
  visitExpression(condition, walk);
  const resolved = resolve(condition, walk.bindings);
  const truth = truthOf(resolved);
  if (truth !== undefined) {
    visit(
      truth ? alternative : consequence,
      within(walk, 'unreachable', { bindings: new Map(walk.bindings), steps: [] }),
    );
    visit(truth ? consequence : alternative, walk);
  } else if (fails(consequence) || fails(alternative)) {
    const holds = !fails(consequence);
    record(claimsOfCondition(resolved, holds), span, walk);
    visit(holds ? consequence : alternative, { ...walk });
  } else {
    for (const arm of [consequence, alternative]) {
      const inner = within(walk, 'conditional', { isUncertain: true });
      visit(arm, inner);
      if (inner.silence !== 'conditional') walk.silence ??= 'conditional';
    }
  }
}

function visitLoop(target: Code, over: Code, body: Code, walk: Walk): void {
  const unrolled = walk.unrolled * over.parts.length;
  if (over.kind !== 'collection' || unrolled > MAX_UNROLLING) {
    bind(target, call(over.span, 'each', [over]), walk.bindings);
    visit(body, within(walk, truthOf(over) === false ? 'unreachable' : undefined, { isUncertain: true }));
    return;
  }
  for (const row of over.parts) {
    const bindings = new Map(walk.bindings);
    bind(target, row.kind === 'pair' ? row.parts[0] : row, bindings);
    visit(body, { ...walk, bindings, steps: [...walk.steps], unrolled });
  }
  forgetAssigned(body, walk.bindings);
}

function forgetAssigned(body: Code, bindings: Bindings): void {
  for (const code of ownCode(body)) {
    if (code.kind === 'assign' && code.operator !== ':=') bindings.delete(pathOf(code.parts[0]));
  }
}

const CATCHES_ASSERTIONS = /^$|\b(?:Base)?Exception\b|Assertion|ExpectationFailed|Throwable/;

function visitTry({ parts: [body, afterwards, ...handlers], span }: CodeOf<'try'>, walk: Walk): void {
  const swallows = handlers.some(
    (handler) =>
      handler.kind === 'catch' &&
      CATCHES_ASSERTIONS.test(handler.caught) &&
      !ownCode(handler).some((code) => isFailure(code) || claimsOf(code)?.length),
  );
  visit(body, within(walk, swallows ? 'swallowed' : undefined));
  if (handlers.length > 0 && (fails(body) || fails(afterwards))) {
    const attempt = body.parts.filter((code) => !isFailure(code));
    record(
      [{ actual: attempted(block(span, attempt), walk), relation: 'throws', expected: collection(span, []) }],
      span,
      walk,
    );
  }
  for (const handler of handlers) visit(handler.parts[0] ?? handler, { ...walk, isUncertain: true });
  visit(afterwards, walk);
}

/** The call that a block makes last, which is the one that is meant to throw. */
function attempted(body: Code, walk: Walk): Code {
  const last = statementsOf(body).at(-1) ?? body;
  const value = last.kind === 'return' || last.kind === 'assign' ? (last.parts.at(-1) ?? last) : last;
  return resolve(value, walk.bindings);
}

function visitWith({ parts: [body, ...managers], span }: CodeOf<'with'>, walk: Walk): void {
  let silence: Silence | undefined;
  for (const manager of managers) {
    const resolved = resolve(manager.kind === 'assign' ? manager.parts[1] : manager, walk.bindings);
    const claims = claimsOf(resolved);
    if (claims)
      record(
        claims.map((claim) => ({ ...claim, actual: attempted(body, walk) })),
        span,
        walk,
      );
    else visit(manager, walk);
    const catches = argumentsOf(resolved).some((arg) => CATCHES_ASSERTIONS.test(pathOf(arg)));
    if (catches && /suppress|raises/i.test(lastName(resolved))) silence = 'swallowed';
  }
  visit(body, silence ? within(walk, silence) : walk);
}

function visitStatement(code: Code, walk: Walk): void {
  const resolved = resolve(code, walk.bindings);
  const skip = code.kind === 'throw' ? resolved.parts[0] : resolved;
  if (
    skip?.kind === 'call' &&
    walk.file.language.skips.test(pathOf(skip)) &&
    !argumentsOf(skip).some((arg) => arg.kind === 'function')
  ) {
    walk.silence = silenced(walk.silence, SILENCE[runsAfter(skip)]);
    walk.test.isSkipped = true;
    return;
  }
  const known = walk.outline.facts.length;
  visitExpression(code, walk);
  if (
    resolved.kind !== 'call' ||
    walk.outline.facts.length > known ||
    descendants(resolved).some((part) => part.kind === 'function')
  )
    return;
  walk.steps.push(resolved);
  noteMutation(code, walk.bindings);
}

/** A collection that is handed to a call may come back changed. A table that is appended to is still known. */
function noteMutation(code: Code, bindings: Bindings): void {
  const receiver = receiverOf(code);
  const table = receiver && bindings.get(pathOf(receiver));
  if (receiver && table?.kind === 'collection' && /^(?:push|append)$/.test(lastName(code))) {
    bind(receiver, resolve(collection(code.span, [...table.parts, ...argumentsOf(code)]), bindings), bindings);
    return;
  }
  if (/subTest|print|log/i.test(lastName(code))) return;
  for (const operand of [...argumentsOf(code), ...(receiver ? [receiver] : [])]) {
    if (operand.kind === 'name' && bindings.get(operand.name)?.kind === 'collection') bindings.delete(operand.name);
  }
}

function visitExpression(code: Code, walk: Walk): void {
  if (code.kind === 'function') visitFunction(code, [], walk);
  else if (code.kind === 'block' || code.kind === 'if' || code.kind === 'assign') visit(code, walk);
  else if (code.kind === 'call') visitCall(code, walk);
  else if (code.kind !== 'member' || !visitAssertion(code, walk))
    for (const part of code.parts) visitExpression(part, walk);
}

function visitCall(code: CodeOf<'call'>, walk: Walk): void {
  const definition = definitionOf(code, walk.bindings);
  if (definition) {
    if (definition.isFocused) walk.outline.focuses.push(code.span);
    if (definition.body && walk.helpers.length < MAX_HELPER_DEPTH) {
      visitTest(
        definition.title,
        definition.body,
        definition.variants,
        { ...walk, helpers: [...walk.helpers, ...(walk.test.code === definition.body ? [code] : [])] },
        definition.isGroup,
      );
    }
    return;
  }
  const callee = resolve(code.parts[0], walk.bindings);
  const helper = functionFor(callee, walk.bindings);
  if (!helper && visitAssertion(code, walk)) return;
  const args = argumentsOf(code).map((arg) => resolve(arg, walk.bindings));
  const callback = args[0] && functionFor(args[0], walk.bindings);
  if (callback && callee.kind === 'member' && /^(?:forEach|map|for_each)$/.test(callee.name)) {
    visitLoop(callback.parts[1] ?? name(code.span, '_'), callee.parts[0], callback.parts[0], walk);
    return;
  }
  walk.test.calls.push(call(code.span, callee, args));
  if (code.parts[0].kind !== 'function') visitExpression(code.parts[0], walk);
  for (const arg of argumentsOf(code).map(withoutKey)) visitExpression(functionFor(arg, walk.bindings) ?? arg, walk);
  if (helper) visitFunction(helper, args, { ...walk, site: walk.site ?? code.span });
}

function visitFunction(code: CodeOf<'function'>, args: readonly Code[], walk: Walk): void {
  if (walk.helpers.includes(code) || walk.helpers.length >= MAX_HELPER_DEPTH + 2) return;
  const bindings = bindArguments(code, args, walk.bindings);
  visit(code.parts[0], { ...walk, bindings, helpers: [...walk.helpers, code], isUncertain: false });
  for (const part of descendants(code.parts[0])) {
    const known =
      part.kind === 'assign' && part.operator !== ':=' ? walk.bindings.get(pathOf(part.parts[0])) : undefined;
    if (known && part.parts[0] && known.kind === 'literal') walk.bindings.delete(pathOf(part.parts[0]));
  }
}

function visitAssertion(code: Code, walk: Walk): boolean {
  const resolved = resolve(code, walk.bindings);
  const claims = claimsOf(resolved);
  if (!claims || functionFor(name(code.span, pathOf(resolved).split('.')[0] ?? ''), walk.bindings)) return false;
  const opened = claims.map((claim) => {
    const attempt = functionFor(claim.actual, walk.bindings);
    return attempt ? { ...claim, actual: attempted(attempt.parts[0], walk) } : claim;
  });
  record(opened, code.span, walk);
  return true;
}

function record(claims: readonly Claim[], span: Span, walk: Walk): void {
  for (const claim of claims) {
    // PHPUnit announces an exception before the code that throws it.
    const isAnnounced = claim.relation === 'throws' && claim.actual.kind === 'collection';
    const actual = isAnnounced ? attempted(walk.test.code.parts[0] ?? claim.actual, walk) : claim.actual;
    const fact = {
      ...claim,
      actual,
      test: walk.test,
      span: walk.site ?? span,
      steps: walk.steps.slice(-MAX_STEPS),
      silence: walk.silence,
    };
    walk.outline.facts.push(fact);
    walk.test.facts.push(fact);
  }
}
