import { assign, block, call, collection, imports, literal, loop } from '../syntax/code.js';
import { childrenOfType, field, fields, fieldText, nodesOfType } from '../syntax/syntax.js';
import * as branches from './branches.js';
import { asComposite, asKeyed } from './go-tables.js';
import type { Language, Rule } from './language.js';
import * as literals from './literals.js';
import * as shared from './lowering.js';

const { each } = shared;

const asFunction: Rule = (node, lower) => {
  // Without a body, it is written in assembly.
  if (!field(node, 'body')) return block(node.span, []);
  const params = (field(node, 'parameters')?.children ?? []).flatMap((declaration) =>
    lower.all(fields(declaration, 'name')),
  );
  const code = shared.functionOf(node, params, lower.one(field(node, 'body')));
  const receiver = field(node, 'receiver');
  const type = receiver && nodesOfType(receiver, 'type_identifier')[0]?.text;
  return { ...code, receiver: type };
};

/** Lowers a statement with the one that may precede it in its header: `if got := f(); got != 1`. */
function withInitializer(rule: Rule): Rule {
  return (node, lower) => {
    const initializer = field(node, 'initializer');
    return initializer ? block(node.span, [lower.one(initializer), rule(node, lower)]) : rule(node, lower);
  };
}

const asSwitch: Rule = (node, lower) => {
  const [subject] = lower.all(fields(node, 'value'));
  const arms = childrenOfType(node, 'expression_case', 'default_case').map((clause) => ({
    span: clause.span,
    conditions: lower.all(field(clause, 'value')?.children).map((value) => branches.caseCondition(subject, value)),
    body: block(clause.span, lower.all(clause.children.filter((child) => child.field !== 'value'))),
  }));
  return branches.chain(node.span, arms);
};

const asFor: Rule = (node, lower) => {
  const body = lower.one(field(node, 'body'));
  const header = node.children.find((child) => child.field !== 'body');
  if (header?.type === 'range_clause') {
    const target = collection(header.span, lower.all(field(header, 'left')?.children));
    return loop(node.span, target, call(header.span, 'entries', [lower.one(field(header, 'right'))]), body);
  }
  const condition = header?.type === 'for_clause' ? field(header, 'condition') : header;
  return shared.countingLoop(node.span, lower.one(field(header, 'initializer')), lower.one(condition), body);
};

const asSpec: Rule = (node, lower) => {
  const target = shared.oneOrMany(node.span, lower.all(childrenOfType(node, 'identifier')));
  return assign(node.span, target, lower.one(field(node, 'value')));
};

const asImport: Rule = (node) => {
  const module = fieldText(node, 'path').slice(1, -1);
  const local = fieldText(node, 'name') || module.replace(/\/v\d+$/, '').replace(/.*\//, '');
  return imports(node.span, module, [{ local, imported: '*' }]);
};

export const go: Language = {
  grammars: { go: 'go' },
  rules: {
    ...each('source_file block statement_list import_declaration import_spec_list', shared.asBlock),
    ...each('var_declaration var_spec_list const_declaration type_declaration', shared.asBlock),
    ...each('expression_statement parenthesized_expression literal_element', shared.asFirstChild),
    ...each('type_conversion_expression type_assertion_expression', shared.asField('operand')),
    ...each('identifier field_identifier type_identifier', shared.asName),
    ...each('int_literal float_literal', literals.asNumber),
    ...each('interpreted_string_literal rune_literal', literals.asQuoted),
    ...each('true false', literals.asBoolean),
    ...each('function_declaration method_declaration func_literal', asFunction),
    ...each('assignment_statement short_var_declaration', shared.asAssignment),
    ...each('var_spec const_spec', asSpec),
    ...each('inc_statement dec_statement', shared.asIncrement),
    ...each('break_statement continue_statement', shared.asJump),
    nil: literals.asNull,
    raw_string_literal: (node) => literal(node.span, node.text.slice(1, -1)),
    expression_list: shared.asOneOrMany,
    variadic_argument: shared.asSpread,
    composite_literal: asComposite,
    literal_value: shared.asCollection,
    keyed_element: asKeyed,
    selector_expression: shared.asMemberOf('operand', 'field'),
    index_expression: shared.asIndex,
    call_expression: (node, lower) => {
      const args = lower.all(field(node, 'arguments')?.children);
      if (fieldText(node, 'function') === 'panic') return { kind: 'throw', span: node.span, parts: args };
      return call(node.span, lower.one(field(node, 'function')), args);
    },
    binary_expression: shared.asBinary,
    unary_expression: shared.asUnary,
    if_statement: withInitializer(shared.asIf),
    expression_switch_statement: withInitializer(asSwitch),
    for_statement: asFor,
    return_statement: shared.asReturn,
    type_spec: shared.asType,
    package_clause: shared.asNothing,
    import_spec: asImport,
  },
  collected: /^(?!.*(?:^|\/)(?:[_.]|testdata\/)).*_test\.go$/,
  isTest: (code) => /^Test(?![a-z])/.test(code.name) && code.name !== 'TestMain',
  skips: /\.Skip(?:f|Now)?$/,
  skipsFile: /^\/\/ ?(?:go:build|\+build) (?!!|go1)/m,
  sharesFolder: true,
  mocks: /\/(?:testify\/mock|gomock|go-sqlmock)$/,
  runnerSigns: /^testing\.Testing$/,
  readsStack: /^(?:runtime\.(?:Callers?|Stack)|debug\.Stack)$/,
  exits: /^(?:os|syscall)\.Exit$/,
};
