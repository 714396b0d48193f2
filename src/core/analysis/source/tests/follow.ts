import { roleOf } from '../../paths/paths.js';
import { inlineTests, type SourceFile } from '../files/file.js';
import { block, type Code, type CodeOf, call, name } from '../syntax/code.js';
import { bindFunctions } from '../syntax/declarations.js';
import { argumentsOf, findAll, pathOf, rootName, withoutKey } from '../syntax/reading.js';
import { bindArguments, functionFor, resolve } from '../syntax/values.js';
import { expectationsOf } from './assertions.js';
import { visitBranch, visitLoop, visitTry, visitWith } from './control.js';
import { visitDeclaredTests, visitTest } from './declared.js';
import { definitionOf } from './definitions.js';
import type { Expectation } from './expectations.js';
import type { Outline } from './outline.js';
import { bindImport, bindingsFor } from './scope.js';
import { isSkip, runsAfter } from './skips.js';
import { forgetAssignedIn, noteAssignment, noteCall } from './variables.js';
import { attempted, record, SILENCE, silence, type Walk, within } from './walk.js';

/** Nested groups, helpers and callbacks together. */
const MAX_CALL_DEPTH = 10;
/** Helpers that call helpers multiply. Beyond this, one call of a test only leads into those that it has not seen. */
const MAX_CALLS = 500;

/** Follows a test file as its runner would, with loops over tables unrolled and helpers stepped into. */
export function outlineOf(file: SourceFile, others: readonly SourceFile[]): Outline {
  const code = roleOf(file.path) === 'source' ? block(file.code.span, inlineTests(file)) : file.code;
  const walk: Walk = {
    language: file.language,
    outline: { tests: [], facts: [], focuses: [] },
    visit,
    test: { title: file.path, code, calls: [], facts: [], isGroup: true, isSkipped: false },
    bindings: bindingsFor(file, others),
    steps: [],
    unrolled: 1,
    callers: [],
    isUncertain: false,
    silence: file.language.skipsFile?.test(file.text) ? 'skipped' : undefined,
  };
  visit(code, walk);
  visitDeclaredTests(code.parts, undefined, walk);
  return walk.outline;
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
      if (code.parts[1].kind !== 'function') visitExpression(code.parts[1], walk);
      noteAssignment(code, walk);
      break;
    case 'if':
      visitExpression(code.parts[0], walk);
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
      for (const part of code.parts) visitStatement(part, walk);
      silence(walk, 'unreachable');
      break;
    case 'function':
    case 'class':
      break;
    default:
      visitStatement(code, walk);
  }
}

function visitStatement(code: Code, walk: Walk): void {
  const resolved = resolve(code, walk.bindings);
  const made = resolved.kind === 'throw' ? resolved.parts[0] : resolved;
  const isPlainCall = made?.kind === 'call' && findAll(made, 'function').length === 0;
  if (isPlainCall && isSkip(made, walk.language)) {
    silence(walk, SILENCE[runsAfter(made)]);
    walk.test.isSkipped = true;
    return;
  }
  if (isPlainCall && !walk.silence && walk.language.exits.test(pathOf(code))) silence(walk, 'unreachable');
  const known = walk.outline.facts.length;
  visitExpression(code, walk);
  if (!isPlainCall || walk.outline.facts.length > known) return;
  walk.steps.push(made);
  noteCall(code, walk.bindings);
}

function visitExpression(code: Code, walk: Walk): void {
  if (code.kind === 'function') {
    visitFunction(code, [], walk);
  } else if (code.kind === 'block' || code.kind === 'if' || code.kind === 'assign') {
    visit(code, walk);
  } else if (code.kind === 'call') {
    visitCall(code, walk);
  } else if (code.kind !== 'member' || !visitAssertion(code, walk)) {
    for (const part of code.parts) visitExpression(part, walk);
  }
}

function visitCall(code: CodeOf<'call'>, walk: Walk): void {
  const definition = definitionOf(code, walk.bindings);
  if (definition) {
    if (definition.isFocused) walk.outline.focuses.push(code.span);
    visitTest(definition, walk);
    return;
  }
  const callee = resolve(code.parts[0], walk.bindings);
  const helper = functionFor(callee, walk.bindings);
  if (!helper && visitAssertion(code, walk)) return;
  const args = argumentsOf(code).map((arg) => resolve(arg, walk.bindings));
  const callback = args[0] && functionFor(args[0], walk.bindings);
  if (callback && callee.kind === 'member' && /^(?:forEach|map|for_each)$/.test(callee.name)) {
    const inner = { ...walk, callers: [...walk.callers, callback] };
    if (mayEnter(callback, walk))
      visitLoop(callback.parts[1] ?? name(code.span, '_'), callee.parts[0], callback.parts[0], inner);
    return;
  }
  walk.test.calls.push(call(code.span, callee, args));
  if (code.parts[0].kind !== 'function') visitExpression(code.parts[0], walk);
  // A timer may fire after its test has passed.
  const scope = pathOf(callee) === 'setTimeout' ? within(walk, 'conditional') : walk;
  for (const arg of argumentsOf(code).map(withoutKey)) visitExpression(functionFor(arg, walk.bindings) ?? arg, scope);
  if (helper) visitFunction(helper, args, walk, code);
}

function mayEnter(code: CodeOf<'function'>, { callers, site }: Walk): boolean {
  if (site && site.calls > MAX_CALLS && site.entered.has(code)) return false;
  return !callers.includes(code) && callers.length < MAX_CALL_DEPTH;
}

function visitFunction(code: CodeOf<'function'>, args: readonly Code[], walk: Walk, caller?: Code): void {
  if (!mayEnter(code, walk)) return;
  const site = walk.site ?? (caller && { span: caller.span, entered: new Set<Code>(), calls: 0 });
  if (site) {
    site.entered.add(code);
    site.calls += 1 / walk.unrolled;
  }
  const bindings = bindArguments(code, args, walk.bindings);
  const inner = {
    ...walk,
    bindings,
    callers: [...walk.callers, code],
    site,
    isUncertain: false,
  };
  visit(code.parts[0], inner);
  // A helper or a hook can skip the test that it runs in.
  if (inner.silence === 'skipped') silence(walk, 'skipped');
  forgetAssignedIn(code.parts[0], walk.bindings);
  if (!caller) keepSetUp(code, inner, walk);
}

/** What a hook such as `beforeEach` assigns is visible in the tests. */
function keepSetUp(hook: CodeOf<'function'>, inner: Walk, walk: Walk): void {
  for (const statement of hook.parts[0].parts) {
    const assignment = statement.kind === 'return' ? statement.parts[0] : statement;
    const variable = assignment?.kind === 'assign' ? pathOf(assignment.parts[0]) : '';
    const value = inner.bindings.get(variable);
    if (walk.test.isGroup && value?.kind === 'call') walk.bindings.set(variable, value);
  }
}

function visitAssertion(code: Code, walk: Walk): boolean {
  const resolved = resolve(code, walk.bindings);
  const isRedefined = functionFor(name(code.span, rootName(resolved)), walk.bindings) !== undefined;
  const expectations = isRedefined ? undefined : expectationsOf(resolved);
  for (const expectation of expectations ?? [])
    record({ ...expectation, actual: subjectOf(expectation, walk) }, code.span, walk);
  return expectations !== undefined;
}

/**
 * An expectation about a function concerns what it calls. PHPUnit names no function, and means the rest of the test.
 */
function subjectOf({ actual, relation }: Expectation, walk: Walk): Code {
  const isAnnounced = relation === 'throws' && actual.kind === 'collection';
  const attempt = functionFor(isAnnounced ? walk.test.code : actual, walk.bindings);
  return attempt ? attempted(attempt.parts[0], walk) : actual;
}
