import { type Code, type CodeOf, call, collection } from '../syntax/code.js';
import { bindFields, bindFunctions } from '../syntax/declarations.js';
import { lastName, ofKind, pathOf } from '../syntax/reading.js';
import type { Definition } from './definitions.js';
import type { Test } from './outline.js';
import { leastCertainOf, runsUnder } from './skips.js';
import { variantsOf } from './variants.js';
import { latestSteps, record, SILENCE, type Walk, within } from './walk.js';

const SET_UP = /^(?:setUp(?:Class)?|setup_method)$/;

/** Follows each run of a test, or of a group of tests. */
export function visitTest({ title, body, variants, isGroup }: Omit<Definition, 'isFocused'>, walk: Walk): void {
  if (!body || walk.callers.includes(body)) return;
  const isSkipped = walk.silence === 'skipped' || leastCertainOf(...variants.map(({ runs }) => runs)) === 'never';
  const test: Test = { title: title || walk.test.title, code: body, calls: [], facts: [], isGroup, isSkipped };
  walk.test.isGroup = true;
  walk.outline.tests.push(test);
  const shared = {
    test,
    callers: [...walk.callers, body],
    unrolled: walk.unrolled * variants.length,
    isUncertain: false,
  };
  for (const { bindings, runs } of variants) {
    const run = within(walk, SILENCE[runs], { ...shared, bindings, steps: latestSteps(walk) });
    const entered = { ...run };
    walk.visit(body.parts[0], run);
    if (test.facts.length === 0 && !test.isGroup) recordCalls(run.silence === 'unreachable' ? entered : run);
  }
}

/** A test without assertions still shows that its calls do not throw. */
function recordCalls(walk: Walk): void {
  const { calls, code } = walk.test;
  const actual = collection(
    code.span,
    calls.map((made) => call(made.span, lastName(made), [])),
  );
  if (calls.length > 0) record({ actual, relation: 'runs', expected: collection(code.span, []) }, code.span, walk);
}

/** Follows the tests that are functions and methods, which the runner finds by their names or marks. */
export function visitDeclaredTests(statements: readonly Code[], owner: CodeOf<'class'> | undefined, walk: Walk): void {
  const { language } = walk;
  const fileMarks = ofKind(statements, 'assign').filter(({ parts }) => pathOf(parts[0]) === 'pytestmark');
  const marks = [...(owner?.decorators ?? []), ...fileMarks.map(({ parts }) => parts[1])];
  const tables = marks.filter((mark) => lastName(mark) === 'parametrize');
  const scope = within(walk, SILENCE[runsUnder(marks, language, walk.bindings)]);
  const tests = ofKind(statements, 'function').filter((code) => language.isTest?.(code, owner));
  const lastByName = new Map(tests.map((code) => [`${code.receiver}.${code.name}`, code]));

  for (const body of tests) {
    const isRedefined = lastByName.get(`${body.receiver}.${body.name}`) !== body;
    const variants = variantsOf(body, [...tables, ...body.decorators], language, scope.bindings);
    visitTest(
      { title: body.name, body, variants, isGroup: false },
      within(scope, isRedefined ? 'uncollected' : undefined),
    );
  }
  for (const inner of ofKind(statements, 'class')) visitClass(inner, scope);
}

function visitClass(owner: CodeOf<'class'>, outer: Walk): void {
  const walk = { ...outer, bindings: outer.bindings.copy(), steps: [] };
  bindFunctions(owner.parts, walk.bindings, owner.bases === 'mod_item' ? '' : 'self.');
  bindFields(owner, walk.bindings);
  for (const code of owner.parts) {
    if (code.kind === 'assign' || code.kind === 'import') walk.visit(code, walk);
    if (code.kind === 'function' && SET_UP.test(code.name)) walk.visit(code.parts[0], walk);
  }
  visitDeclaredTests(owner.parts, owner, walk);
}
