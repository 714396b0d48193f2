import {
  assign,
  binary,
  block,
  branch,
  type Code,
  type CodeOf,
  call,
  collection,
  index,
  literal,
  loop,
  member,
  name,
  returns,
  statementsOf,
  unary,
} from '../syntax/code.js';
import { isDeclaration, isLiteral } from '../syntax/reading.js';
import { childrenOfType, field, fieldText, type Span, type SyntaxNode } from '../syntax/syntax.js';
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
export const asJump: Rule = (node) => ({ kind: 'jump', span: node.span, parts: [] });
export const asBlock: Rule = (node, lower) => block(node.span, lower.all(node.children));
export const asCollection: Rule = (node, lower) => collection(node.span, lower.all(node.children));
export const asFirstChild: Rule = (node, lower) => lower.one(node.children[0]);
export const asLastChild: Rule = (node, lower) => lower.one(node.children.at(-1));
export const asReturn: Rule = (node, lower) => returns(node.span, lower.all(node.children)[0]);
export const asThrow: Rule = (node, lower) => ({ kind: 'throw', span: node.span, parts: lower.all(node.children) });
export const asSpread: Rule = (node, lower) => unary(node.span, '...', lower.one(node.children[0]));

/** A list with one item is lowered to that item. */
export function oneOrMany(span: Span, items: Code[]): Code {
  return items.length === 1 && items[0] ? items[0] : collection(span, items);
}

export const asOneOrMany: Rule = (node, lower) => oneOrMany(node.span, lower.all(node.children));

export function asField(fieldName: string): Rule {
  return (node, lower) => lower.one(field(node, fieldName));
}

export function asMemberOf(objectField: string, nameField: string): Rule {
  return (node, lower) => member(node.span, lower.one(field(node, objectField)), fieldText(node, nameField));
}

export const asIndex: Rule = ({ span, children }, lower) => index(span, lower.one(children[0]), lower.one(children[1]));

export const asBinary: Rule = (node, lower) =>
  binary(
    node.span,
    fieldText(node, 'operator').toLowerCase(),
    lower.one(field(node, 'left')),
    lower.one(field(node, 'right')),
  );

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

export const asWhile: Rule = (node, lower) =>
  loop(node.span, block(node.span, []), lower.one(field(node, 'condition')), lower.one(field(node, 'body')));

export function asLoopOver(targetField: string, overField: string): Rule {
  return (node, lower) => {
    const [target, over] = [lower.one(field(node, targetField)), lower.one(field(node, overField))];
    return loop(node.span, target, over, lower.one(field(node, 'body')));
  };
}

export function asCountingLoop(startField: string): Rule {
  return (node, lower) => {
    const [start, condition] = [lower.one(field(node, startField)), lower.one(field(node, 'condition'))];
    return countingLoop(node.span, start, condition, lower.one(field(node, 'body')));
  };
}

/** The `try` of JavaScript and PHP. */
export const asTry: Rule = (node, lower) => {
  const bodyOf = (clause: SyntaxNode | undefined): Code => lower.one(field(clause, 'body'));
  const handlers = childrenOfType(node, 'catch_clause').map(
    (clause): Code => ({
      kind: 'catch',
      span: clause.span,
      caught: fieldText(clause, 'type'),
      parts: [bodyOf(clause)],
    }),
  );
  const afterwards = bodyOf(childrenOfType(node, 'finally_clause')[0]);
  return { kind: 'try', span: node.span, parts: [bodyOf(node), afterwards, ...handlers] };
};

/** A three-part `for`. One that counts from zero is a loop over a range, which can be unrolled. */
export function countingLoop(span: Span, start: Code, condition: Code, body: Code): Code {
  const [first] = statementsOf(start);
  const startsAtZero = first?.kind === 'assign' && isLiteral(first.parts[1], 0);
  if (startsAtZero && condition.kind === 'binary' && condition.operator === '<') {
    return loop(span, first.parts[0], call(span, 'range', [condition.parts[1]]), body);
  }
  return loop(span, first?.kind === 'assign' ? first.parts[0] : block(span, []), block(span, [start, condition]), body);
}

export function functionOf(node: SyntaxNode, params: Code[], body: Code, decorators: Code[] = []): CodeOf<'function'> {
  return { kind: 'function', span: node.span, name: fieldText(node, 'name'), decorators, parts: [body, ...params] };
}

/** The body of a function that is one expression. */
export function returning(value: Code): Code {
  return value.kind === 'block' ? value : block(value.span, [returns(value.span, value)]);
}

/** A type that holds no code. */
export const asType: Rule = (node) => classOf(node, '', block(node.span, []));

export function classOf(node: SyntaxNode, bases: string, body: Code): CodeOf<'class'> {
  const { span } = node;
  return { kind: 'class', span, name: fieldText(node, 'name'), bases, decorators: [], parts: statementsOf(body) };
}

export function decorated(code: Code, decorators: Code[]): Code {
  return isDeclaration(code) ? { ...code, decorators } : code;
}

/** A parameter, with its default value if it has one. */
export function parameter(target: Code, initial: SyntaxNode | undefined, lower: Lowering): Code {
  return initial ? assign(target.span, target, lower.one(initial)) : target;
}
