import { binary, block, branch, type Code, statementsOf } from '../syntax/code.js';
import { isLiteral } from '../syntax/reading.js';
import { field, type Span, type SyntaxNode } from '../syntax/syntax.js';
import type { Lowering, Rule } from './language.js';

const MAX_NESTED_ARMS = 100;

interface Arm {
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
  // The rules recurse, so a very long list is joined as a balanced tree.
  if (operands.length > MAX_NESTED_ARMS) {
    const halves = [operands.slice(0, operands.length >> 1), operands.slice(operands.length >> 1)];
    return joined(
      operator,
      halves.flatMap((half) => joined(operator, half)),
    );
  }
  const [first, ...rest] = operands;
  return first ? [rest.reduce((left, right) => binary(left.span, operator, left, right), first)] : [];
}

/** The condition under which a case of a switch is taken. */
export function caseCondition(subject: Code | undefined, value: Code): Code {
  if (!subject || isLiteral(subject, true)) return value;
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
    if (value) conditions.push(caseCondition(subject, lower.one(value)));
    else conditions = [];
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

/** An `if` whose `elif` and `else` clauses are siblings in the tree. */
export const asIfChain: Rule = (node, lower) => {
  const clauses = [node, ...node.children.filter((child) => child.field === 'alternative')];
  const arms = clauses.map((clause) => ({
    span: clause.span,
    conditions: lower.all(clause.children.filter((child) => child.field === 'condition')),
    body: lower.one(field(clause, 'consequence') ?? field(clause, 'body')),
  }));
  return chain(node.span, arms);
};
