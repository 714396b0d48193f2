import {
  assign,
  binary,
  block,
  branch,
  type Code,
  call,
  collection,
  literal,
  loop,
  name,
  returns,
  statementsOf,
  template,
  unary,
} from '../code.js';
import { field, fieldText, type Span, type SyntaxNode } from '../syntax.js';
import type { Lowering, Rule, Rules } from './language.js';

export function lowerTree(root: SyntaxNode, rules: Rules): Code {
  const lower: Lowering = {
    root,
    one: (node) => (node ? (rules[node.type] ?? asOther)(node, lower) : block(root.span, [])),
    all: (nodes = []) => nodes.map(lower.one),
  };
  return block(root.span, [lower.one(root)]);
}

/** One rule for several node types. */
export function each(types: string, rule: Rule): Rules {
  return Object.fromEntries(types.split(' ').map((type) => [type, rule]));
}

const asOther: Rule = (node, lower) => ({
  kind: 'other',
  span: node.span,
  type: node.children.length === 0 ? node.text : node.type,
  parts: lower.all(node.children),
});

export const asNothing: Rule = (node) => block(node.span, []);
export const asName: Rule = (node) => name(node.span, node.text);
export const asNull: Rule = (node) => literal(node.span, null);
export const asBoolean: Rule = (node) => literal(node.span, node.text.toLowerCase() === 'true');
export const asJump: Rule = (node) => ({ kind: 'jump', span: node.span, parts: [] });
export const asBlock: Rule = (node, lower) => block(node.span, lower.all(node.children));
export const asCollection: Rule = (node, lower) => collection(node.span, lower.all(node.children));
export const asFirstChild: Rule = (node, lower) => lower.one(node.children[0]);
export const asLastChild: Rule = (node, lower) => lower.one(node.children.at(-1));
export const asReturn: Rule = (node, lower) => returns(node.span, lower.all(node.children)[0]);
export const asThrow: Rule = (node, lower) => ({ kind: 'throw', span: node.span, parts: lower.all(node.children) });
export const asSpread: Rule = (node, lower) => unary(node.span, '...', lower.one(node.children[0]));

/** A list of one is that one. */
export const asOneOrMany: Rule = (node, lower) =>
  (node.children.length === 1 ? asFirstChild : asCollection)(node, lower);

export function asField(fieldName: string): Rule {
  return (node, lower) => lower.one(field(node, fieldName));
}

export const asNumber: Rule = (node) => {
  const value = Number(node.text.replaceAll('_', '').replace(/(?:n|[iu](?:\d+|size)|(?<!^0x.*)f\d\d)$/, ''));
  return literal(node.span, Number.isNaN(value) ? node.text : value);
};

export const asBinary: Rule = (node, lower) =>
  binary(node.span, fieldText(node, 'operator'), lower.one(field(node, 'left')), lower.one(field(node, 'right')));

export const asUnary: Rule = (node, lower) => {
  const operator = fieldText(node, 'operator') || node.text.charAt(0);
  const operand = lower.one(node.children.at(-1));
  // Taking an address, or following one, changes no value.
  return operator === '&' || operator === '*' ? operand : unary(node.span, operator, operand);
};

export const asAssignment: Rule = (node, lower) => {
  const operator = fieldText(node, 'operator') || '=';
  return assign(node.span, lower.one(field(node, 'left')), lower.one(field(node, 'right')), operator);
};

export const asIncrement: Rule = (node, lower) => {
  const target = lower.one(field(node, 'argument') ?? node.children[0]);
  return assign(node.span, target, literal(node.span, 1), node.text.includes('++') ? '+=' : '-=');
};

export const asIf: Rule = (node, lower) => {
  const consequence = lower.one(field(node, 'consequence') ?? field(node, 'body'));
  return branch(node.span, lower.one(field(node, 'condition')), consequence, lower.one(field(node, 'alternative')));
};

/** An `if` whose `elif` and `else` clauses stand side by side. */
export const asIfChain: Rule = (node, lower) => {
  const clauses = [node, ...node.children.filter((child) => child.field === 'alternative')];
  const arms = clauses.map((clause) => ({
    span: clause.span,
    conditions: lower.all(clause.children.filter((child) => child.field === 'condition')),
    body: lower.one(field(clause, 'consequence') ?? field(clause, 'body')),
  }));
  return chain(node.span, arms);
};

export const asWhile: Rule = (node, lower) =>
  loop(node.span, block(node.span, []), lower.one(field(node, 'condition')), lower.one(field(node, 'body')));

/** A three-part `for`. One that counts from zero is a loop over a range, which can be unrolled. */
export function countingLoop(span: Span, start: Code, condition: Code, body: Code): Code {
  const [first] = statementsOf(start);
  const startsAtZero = first?.kind === 'assign' && first.parts[1].kind === 'literal' && first.parts[1].value === 0;
  if (startsAtZero && condition.kind === 'binary' && condition.operator === '<') {
    return loop(span, first.parts[0], call(span, 'range', [condition.parts[1]]), body);
  }
  return loop(span, first?.kind === 'assign' ? first.parts[0] : block(span, []), block(span, [start, condition]), body);
}

const MAX_NESTED_ARMS = 100;

export interface Arm {
  readonly span: Span;
  /** Any one of them selects the arm. The default has none. */
  readonly conditions: readonly Code[];
  readonly body: Code;
}

export function chain(span: Span, arms: readonly Arm[]): Code {
  const fallback = arms.find((arm) => arm.conditions.length === 0)?.body ?? block(span, []);

  const tested = arms.flatMap((arm) => joined('||', arm.conditions).map((condition) => ({ ...arm, condition })));
  // The rules recurse, so a very long switch is laid out flat.
  if (tested.length > MAX_NESTED_ARMS)
    return block(span, [...tested.map((arm) => branch(arm.span, arm.condition, arm.body)), fallback]);
  return tested.reduceRight((rest, arm) => branch(arm.span, arm.condition, arm.body, rest), fallback);
}

/** The operands joined into one expression, or none if there are none. */
export function joined(operator: string, operands: readonly Code[]): Code[] {
  const [first, ...rest] = operands;
  return first ? [rest.reduce((left, right) => binary(left.span, operator, left, right), first)] : [];
}

/** The condition under which a case of a switch is taken. */
export function caseCondition(subject: Code | undefined, value: Code): Code {
  if (!subject || (subject.kind === 'literal' && subject.value === true)) return value;
  if (value.kind === 'binary' && value.operator === '|') {
    return binary(value.span, '||', caseCondition(subject, value.parts[0]), caseCondition(subject, value.parts[1]));
  }
  return binary(value.span, '==', subject, value);
}

/** A switch as C has it: an empty case falls through, and `break` only ends a case. */
export function fallingSwitch(node: SyntaxNode, subject: Code, lower: Lowering): Code {
  const arms: Arm[] = [];
  let conditions: Code[] = [];
  for (const clause of field(node, 'body')?.children ?? []) {
    const value = field(clause, 'value');
    conditions = value ? [...conditions, caseCondition(subject, lower.one(value))] : [];
    const statements = lower.all(clause.children.filter((child) => child !== value)).flatMap(statementsOf);
    if (statements.length === 0) continue;
    const body = block(
      clause.span,
      statements.filter((statement) => statement.kind !== 'jump'),
    );
    arms.push({ span: clause.span, conditions, body });
    conditions = [];
  }
  return chain(node.span, arms);
}

const ESCAPES: Readonly<Record<string, string>> = {
  n: '\n',
  b: '\b',
  f: '\f',
  t: '\t',
  r: '\r',
  '\\': '\\',
  "'": "'",
  '"': '"',
  '`': '`',
};

export function unescaped(text: string): string {
  return text.replace(
    /\\(?:(u[\da-f]{4}|x[\da-f]{2})|(.))/gi,
    (whole: string, hex: string | undefined, letter: string) =>
      hex ? String.fromCharCode(Number.parseInt(hex.slice(1), 16)) : (ESCAPES[letter] ?? whole),
  );
}

export const asQuoted: Rule = (node) => literal(node.span, unescaped(node.text.replace(/^b?.|.$/gs, '')));

export const asTemplate: Rule = (node, lower) => template(node.span, lower.all(node.children));
export const asText: Rule = (node) => literal(node.span, unescaped(node.text));

export function functionOf(node: SyntaxNode, params: Code[], body: Code, decorators: Code[] = []): Code {
  return { kind: 'function', span: node.span, name: fieldText(node, 'name'), decorators, parts: [body, ...params] };
}

/** The body of a function that is one expression. */
export function returning(value: Code): Code {
  return value.kind === 'block' ? value : block(value.span, [returns(value.span, value)]);
}

export function classOf(node: SyntaxNode, bases: string, body: Code): Code {
  const { span } = node;
  return { kind: 'class', span, name: fieldText(node, 'name'), bases, decorators: [], parts: statementsOf(body) };
}

export function decorated(code: Code, decorators: Code[]): Code {
  return code.kind === 'function' || code.kind === 'class' ? { ...code, decorators } : code;
}

/** A parameter, with its default value if it has one. */
export function parameter(target: Code, initial: SyntaxNode | undefined, lower: Lowering): Code {
  return initial ? assign(target.span, target, lower.one(initial)) : target;
}
