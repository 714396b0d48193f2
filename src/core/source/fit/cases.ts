import { type Code, type CodeOf, collection, literal, statementsOf } from '../code.js';
import { argumentsOf, lastName, pathOf, withoutKey } from '../reading.js';
import type { Span } from '../syntax.js';
import { bindFunctions } from '../tests/scope.js';
import { type Bindings, bind, bindArguments, isKeyed, resolve } from '../values.js';
import { variablesIn } from './constants.js';
import { isData } from './examples.js';
import { ANY_WAY, both, type Pin, type Ways, waysTo } from './pins.js';

/** "For these values, that answer", be it a branch, a row of a table or a member of a set. */
export interface Case {
  readonly pins: readonly Pin[];
  readonly answer: Code;
  /** The cases of one function or one table are judged together. */
  readonly group: Code;
  /** The same for the several ways in which one row can be read. */
  readonly entry: Code;
}

/** A value that a function returns or a variable gets, with the conditions that lead there. */
export interface Outcome {
  readonly value: Code;
  readonly owner: CodeOf<'function'> | undefined;
  readonly conditions: readonly Code[];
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
  readonly conditions: readonly Code[];
}

/** How a file's code gets from values to answers, with its constants and small helpers resolved. */
export function decisionsIn(root: Code, constants: Bindings): Decisions {
  const found: Decisions = { cases: [], outcomes: [] };
  visit(root, {
    found,
    bindings: new Map(constants),
    variables: variablesIn(root),
    group: root,
    ways: ANY_WAY,
    conditions: [],
  });
  return found;
}

function given(place: Place, condition: Code, holds: boolean): Place {
  return { ...place, ways: both(place.ways, waysTo(holds, condition)), conditions: [...place.conditions, condition] };
}

function leaves(code: Code): boolean {
  return statementsOf(code).some(({ kind }) => kind === 'return' || kind === 'throw' || kind === 'jump');
}

function visit(code: Code, place: Place): void {
  switch (code.kind) {
    case 'block':
      visitBlock(code, place);
      break;
    case 'function': {
      const bindings = bindArguments(
        { ...code, parts: [code.parts[0], ...code.parts.slice(1).map(withoutDefault)] },
        [],
        place.bindings,
      );
      const inner = { ...place, bindings, variables: variablesIn(code), group: code, ways: ANY_WAY, conditions: [] };
      for (const param of code.parts.slice(1)) visitValue(param.parts[1] ?? param, inner);
      visit(code.parts[0], inner);
      break;
    }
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

function withoutDefault(param: Code): Code {
  return param.kind === 'assign' || param.kind === 'unary' ? param.parts[0] : param;
}

function visitBlock(code: CodeOf<'block'>, outer: Place): void {
  let place = outer;
  bindFunctions(code.parts, place.bindings);
  for (const statement of code.parts) {
    visit(statement, place);
    if (statement.kind !== 'if' || !leaves(statement.parts[1])) continue;
    // After `if (x != 7) return …`, x is 7.
    const rest = given(place, resolve(statement.parts[0], place.bindings), false);
    place = rest.ways.every((pins) => pins.length > 0) ? rest : { ...place, conditions: rest.conditions };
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
      pins: [{ on: undefined, value: key }],
      answer: resolved,
      group: place.group,
      entry: code,
    });
  conclude(value, 'effect', place);
  const isFixed =
    !place.variables.has(pathOf(target)) && !(resolved.kind === 'collection' && resolved.parts.length === 0);
  if (isFixed) bind(target, resolved, place.bindings);
  else place.bindings.delete(pathOf(target));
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
    // What is printed or sent is an answer too.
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
  } else if (code.kind === 'collection') {
    const table = resolve(code, place.bindings);
    place.found.cases.push(...casesOfTable(table));
    if (!isData(table) || isKeyed(table)) for (const part of code.parts) visitValue(part, place);
  } else {
    if (code.kind === 'call') addEntry(code, place);
    for (const part of code.parts) visitValue(part, place);
  }
}

/** `cache.set(key, answer)`, and `text.replace(key, answer)`. */
function addEntry(code: CodeOf<'call'>, place: Place): void {
  if (!/^(?:set|put|insert|Store|setdefault|replace|replaceAll|ReplaceAll|str_replace)$/.test(lastName(code))) return;
  const [value, answer] = argumentsOf(code)
    .map((arg) => resolve(arg, place.bindings))
    .filter(isData);
  if (value && answer)
    place.found.cases.push({
      pins: [{ on: undefined, value, isPartial: /replace/i.test(lastName(code)) }],
      answer,
      group: place.group,
      entry: code,
    });
}

export function casesOfTable(table: Code): Case[] {
  return table.parts.flatMap((entry) => readingsOf(entry).map((reading) => ({ ...reading, group: table, entry })));
}

function readingsOf(entry: Code): Pick<Case, 'pins' | 'answer'>[] {
  const pinsOf = (values: readonly Code[]): Pin[] => values.map((value) => ({ on: undefined, value }));
  if (entry.kind === 'pair') {
    const [key, answer] = entry.parts;
    if (!isData(key)) return [];
    const nested = isKeyed(answer) ? answer.parts.flatMap(readingsOf) : [];
    return [
      { pins: pinsOf([key]), answer },
      ...nested.map((inner) => ({ ...inner, pins: [...pinsOf([key]), ...inner.pins] })),
    ];
  }
  const cells = (entry.kind === 'call' ? argumentsOf(entry) : entry.kind === 'collection' ? entry.parts : []).map(
    withoutKey,
  );
  const [first, last] = [cells[0], cells.at(-1)];
  if (!first || !last || cells.length < 2 || !cells.every(isData)) return [];
  return [
    { pins: pinsOf(cells.slice(0, -1)), answer: last },
    { pins: pinsOf(cells.slice(1)), answer: first },
  ];
}
