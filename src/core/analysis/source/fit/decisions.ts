import type { Bindings } from '../syntax/bindings.js';
import { type Code, type CodeOf, collection, literal, statementsOf } from '../syntax/code.js';
import { isData } from '../syntax/data.js';
import { assignedNames, bindFunctions, variablesIn } from '../syntax/declarations.js';
import { argumentsOf, bareParameter, isEmptyCollection, numberOf } from '../syntax/reading.js';
import type { Span } from '../syntax/syntax.js';
import { bind, bindArguments, resolve } from '../syntax/values.js';
import type { Conditions } from './conditions.js';
import { ANY_WAY, both, latestPins, type Ways, waysTo } from './pins.js';
import { type Case, casesIn, casesOfParallelLists, keyPins } from './tables.js';

/** A value that a function returns or a variable gets, with the conditions that lead there. */
export interface Outcome {
  readonly value: Code;
  readonly owner: CodeOf<'function'> | undefined;
  readonly conditions: Conditions;
  readonly kind: 'return' | 'throw' | 'effect';
  readonly span: Span;
}

export interface Decisions {
  readonly cases: Case[];
  readonly outcomes: Outcome[];
}

interface Place {
  readonly found: Decisions;
  readonly bindings: Bindings;
  readonly variables: ReadonlySet<string>;
  readonly group: Code;
  readonly ways: Ways;
  readonly conditions: Conditions;
}

/** How a file's code gets from values to answers, with its constants and small helpers resolved. */
export function decisionsIn(root: Code, constants: Bindings): Decisions {
  const found: Decisions = { cases: [], outcomes: [] };
  visit(root, {
    found,
    bindings: constants.copy(),
    variables: variablesIn(root),
    group: root,
    ways: ANY_WAY,
    conditions: undefined,
  });
  const effects = found.outcomes.filter(({ kind }) => kind === 'effect').map(({ value }) => value);
  return { ...found, cases: [...found.cases, ...casesOfParallelLists(effects)] };
}

function given(place: Place, condition: Code, holds: boolean): Place {
  return {
    ...place,
    ways: both(place.ways, waysTo(holds, condition)),
    conditions: { last: condition, earlier: place.conditions },
  };
}

function leaves(code: Code): boolean {
  return statementsOf(code).some(({ kind }) => kind === 'return' || kind === 'throw' || kind === 'jump');
}

function visit(code: Code, place: Place): void {
  switch (code.kind) {
    case 'block':
      visitBlock(code, place);
      break;
    case 'function':
      visitFunction(code, place);
      break;
    case 'if':
      visitBranch(code, place, visit);
      break;
    case 'return':
      conclude(code.parts[0] ?? literal(code.span, null), 'return', place);
      break;
    case 'throw':
      conclude(code, 'throw', place);
      break;
    case 'assign':
      visitAssignment(code, place);
      break;
    case 'loop':
    case 'try':
    case 'catch':
    case 'with':
    case 'class':
      for (const part of code.parts) visit(part, place);
      break;
    default:
      conclude(code, 'effect', place);
  }
}

function visitFunction(code: CodeOf<'function'>, outer: Place): void {
  const [body, ...params] = code.parts;
  // A caller may pass anything, whatever the defaults are.
  const bindings = bindArguments({ ...code, parts: [body, ...params.map(bareParameter)] }, [], outer.bindings);
  const place = { ...outer, bindings, variables: variablesIn(code), group: code, ways: ANY_WAY, conditions: undefined };
  for (const param of params) visitValue(param, place);
  visit(body, place);
}

function visitBlock(code: CodeOf<'block'>, outer: Place): void {
  let place = outer;
  bindFunctions(code.parts, place.bindings);
  for (const statement of code.parts) {
    visit(statement, place);
    if (statement.kind !== 'if' || !leaves(statement.parts[1])) continue;
    // After `if (x != 7) return …`, x is 7.
    const rest = given(place, resolve(statement.parts[0], place.bindings), false);
    place = rest.ways.every((pins) => pins.length > 0)
      ? { ...rest, ways: rest.ways.map(latestPins) }
      : { ...place, conditions: rest.conditions };
  }
}

function visitBranch({ parts }: CodeOf<'if'>, place: Place, visitArm: (arm: Code, place: Place) => void): void {
  const condition = resolve(parts[0], place.bindings);
  visitArm(parts[1], given(place, condition, true));
  const otherwise = given(place, condition, false);
  visitArm(parts[2], otherwise.ways.some((pins) => pins.length > 0) ? otherwise : { ...otherwise, ways: ANY_WAY });
}

function visitAssignment(code: CodeOf<'assign'>, place: Place): void {
  const [target, value] = code.parts;
  const resolved = resolve(value, place.bindings);
  const key = target.kind === 'index' ? resolve(target.parts[1], place.bindings) : undefined;
  if (key && isData(key))
    place.found.cases.push({
      pins: keyPins([key]),
      answer: resolved,
      group: place.group,
      entry: code,
    });
  if (/^[+-]=$/.test(code.operator) && numberOf(resolved) !== undefined) addCases(place.ways, code, place);
  conclude(value, 'effect', place);
  const names = assignedNames(target);
  const isFixed = !names.some((name) => place.variables.has(name)) && !isEmptyCollection(resolved);
  if (isFixed) bind(target, resolved, place.bindings);
  else for (const name of names) place.bindings.delete(name);
}

function conclude(code: Code, kind: Outcome['kind'], place: Place): void {
  if (code.kind === 'block') {
    visit(code, place);
  } else if (code.kind === 'if') {
    visitBranch(code, place, (arm, inner) => conclude(arm, kind, inner));
  } else {
    const value = resolve(code, place.bindings);
    const owner = place.group.kind === 'function' ? place.group : undefined;
    place.found.outcomes.push({ value, owner, conditions: place.conditions, kind, span: code.span });
    // A value that is printed or sent counts as a result too.
    const sent = kind === 'effect' && value.kind === 'call' ? collection(value.span, argumentsOf(value)) : value;
    addCases(place.ways, isData(sent) ? sent : value, place);
    if (kind === 'return') {
      for (const holds of [true, false])
        addCases(both(place.ways, waysTo(holds, value)), literal(value.span, holds), place, place.ways);
    }
    visitValue(code, place);
  }
}

function addCases(ways: Ways, answer: Code, { found, group }: Place, known: Ways = ANY_WAY): void {
  const least = Math.max(...known.map((pins) => pins.length));
  for (const pins of ways) {
    const last = pins.at(-1);
    if (last && pins.length > least) found.cases.push({ pins, answer, group, entry: last.value });
  }
}

/** Looks inside an expression for tables, branches and functions. */
function visitValue(code: Code, place: Place): void {
  if (code.kind === 'function' || code.kind === 'block' || code.kind === 'class') {
    visit(code, place);
  } else if (code.kind === 'if') {
    conclude(code, 'effect', place);
  } else if (code.kind === 'binary' && code.operator === '&&' && isData(code.parts[1])) {
    conclude(code.parts[1], 'effect', given(place, resolve(code.parts[0], place.bindings), true));
  } else {
    for (const each of casesIn(code, place.bindings, place.group)) place.found.cases.push(each);
    for (const part of code.parts) visitValue(part, place);
  }
}
