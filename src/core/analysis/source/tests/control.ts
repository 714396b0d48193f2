import { block, type Code, type CodeOf, call, collection, statementsOf } from '../syntax/code.js';
import { print } from '../syntax/printing.js';
import { argumentsOf, lastName, ownCode, pathOf, truthOf } from '../syntax/reading.js';
import { bind, resolve } from '../syntax/values.js';
import { expectationsOf, isFailure } from './assertions.js';
import { type Expectation, expectationsOfCondition } from './expectations.js';
import { forgetAssignedIn } from './variables.js';
import { MAX_UNROLLING } from './variants.js';
import { attempted, latestSteps, record, silence, type Walk, within } from './walk.js';

const CATCHES_ASSERTIONS = /^$|\b(?:Base)?Exception\b|Assertion|ExpectationFailed|Throwable/;

function fails(code: Code): boolean {
  return statementsOf(code).some(isFailure);
}

export function visitBranch({ parts: [condition, consequence, alternative], span }: CodeOf<'if'>, walk: Walk): void {
  const resolved = resolve(condition, walk.bindings);
  const truth = truthOf(resolved);
  if (truth !== undefined) {
    const dead = within(walk, 'unreachable', { bindings: walk.bindings.copy(), steps: [] });
    walk.visit(truth ? alternative : consequence, dead);
    walk.visit(truth ? consequence : alternative, walk);
  } else if (fails(consequence) || fails(alternative)) {
    // `if got != want { t.Error() }` is an assertion.
    const holds = !fails(consequence);
    for (const expectation of expectationsOfCondition(resolved, holds)) record(expectation, span, walk);
    walk.visit(holds ? consequence : alternative, { ...walk });
  } else {
    const arms = [consequence, alternative].map((arm) => ({
      arm,
      inner: within(walk, 'conditional', { isUncertain: true }),
    }));
    for (const { arm, inner } of arms) walk.visit(arm, inner);
    const mayLeave = arms.some(({ inner }) => inner.silence !== 'conditional');
    if (mayLeave) silence(walk, 'conditional');
  }
}

/** `over` is resolved. */
export function visitLoop(target: Code, over: Code, body: Code, walk: Walk): void {
  const unrolled = walk.unrolled * over.parts.length;
  if (over.kind !== 'collection' || unrolled > MAX_UNROLLING) {
    bind(target, call(over.span, 'each', [over]), walk.bindings);
    const leavesRowsOut = /\b(?:slice|filter|if_clause)/.test(print(over));
    const cause = truthOf(over) === false ? 'unreachable' : leavesRowsOut ? 'conditional' : undefined;
    walk.visit(body, within(walk, cause, { isUncertain: true }));
    return;
  }
  for (const row of over.parts) {
    const bindings = walk.bindings.copy();
    bind(target, row.kind === 'pair' ? row.parts[0] : row, bindings);
    walk.visit(body, { ...walk, bindings, steps: latestSteps(walk), unrolled });
  }
  forgetAssignedIn(body, walk.bindings);
}

function swallows(handler: Code): boolean {
  const canFail = ownCode(handler).some((code) => isFailure(code) || expectationsOf(code)?.length);
  return handler.kind === 'catch' && CATCHES_ASSERTIONS.test(handler.caught) && !canFail;
}

export function visitTry({ parts: [body, afterwards, ...handlers], span }: CodeOf<'try'>, walk: Walk): void {
  walk.visit(body, within(walk, handlers.some(swallows) ? 'swallowed' : undefined));
  // `try { parse('x'); fail() } catch {}` expects an error.
  if (handlers.length > 0 && (fails(body) || fails(afterwards))) {
    const attempt = block(
      span,
      body.parts.filter((code) => !isFailure(code)),
    );
    const expectation: Expectation = {
      actual: attempted(attempt, walk),
      relation: 'throws',
      expected: collection(span, []),
    };
    record(expectation, span, walk);
  }
  for (const handler of handlers) walk.visit(block(span, handler.parts), { ...walk, isUncertain: true });
  walk.visit(afterwards, walk);
}

export function visitWith({ parts: [body, ...managers], span }: CodeOf<'with'>, walk: Walk): void {
  let hidesFailures = false;
  for (const manager of managers) {
    const resolved = resolve(manager.kind === 'assign' ? manager.parts[1] : manager, walk.bindings);
    const expectations = expectationsOf(resolved);
    for (const expectation of expectations ?? []) record({ ...expectation, actual: attempted(body, walk) }, span, walk);
    if (!expectations) walk.visit(manager, walk);
    const catches = argumentsOf(resolved).some((arg) => CATCHES_ASSERTIONS.test(pathOf(arg)));
    hidesFailures ||= catches && /suppress|raises/i.test(lastName(resolved));
  }
  walk.visit(body, hidesFailures ? within(walk, 'swallowed') : walk);
}
