import {
  type Atom,
  assign,
  block,
  type Code,
  call,
  collection,
  index,
  literal,
  loop,
  member,
  name,
  pair,
} from '../code.js';
import { stringOf } from '../reading.js';
import { childrenOfType, field, fields, fieldText, nodesOfType, type SyntaxNode } from '../syntax.js';
import type { Language, Lowering, Rule } from './language.js';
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
  return type && code.kind === 'function' ? { ...code, receiver: type } : code;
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
    conditions: lower.all(field(clause, 'value')?.children).map((value) => shared.caseCondition(subject, value)),
    body: block(clause.span, lower.all(clause.children.filter((child) => child.field !== 'value'))),
  }));
  return shared.chain(node.span, arms);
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

interface StructField {
  readonly name: string;
  readonly zero: Atom;
}

function zeroOf(type: string): Atom {
  if (type === 'string') return '';
  if (type === 'bool') return false;
  return /^(?:u?int|float)\d*$/.test(type) ? 0 : null;
}

/** The fields of a table's rows, where their struct is declared in this file. */
function rowFields(table: SyntaxNode | undefined, lower: Lowering): StructField[] {
  const row = field(table, 'element') ?? field(table, 'value');
  const mayBeStruct =
    row?.type === 'type_identifier' && !/^(?:string|bool|byte|rune|any|error|(?:u?int|float)\d*)$/.test(row.text);
  const declared = mayBeStruct
    ? nodesOfType(lower.root, 'type_spec').find((spec) => fieldText(spec, 'name') === row.text)
    : undefined;
  const struct = field(declared, 'type') ?? row;
  if (struct?.type !== 'struct_type') return [];
  return (struct.children[0]?.children ?? []).flatMap((declaration) =>
    fields(declaration, 'name').map(({ text }) => ({ name: text, zero: zeroOf(fieldText(declaration, 'type')) })),
  );
}

/** A row with every field named and present, whether it was written by position or left some out. */
function completeRow(row: Code, struct: readonly StructField[]): Code {
  if (row.kind === 'pair') return pair(row.span, row.parts[0], completeRow(row.parts[1], struct));
  if (row.kind !== 'collection' || struct.length === 0) return row;
  const entries = struct.map(({ name: key, zero }, position) => {
    const given = row.parts.find((part, at) =>
      part.kind === 'pair' ? stringOf(part.parts[0]) === key : at === position,
    );
    return given?.kind === 'pair' ? given : pair(row.span, literal(row.span, key), given ?? literal(row.span, zero));
  });
  return collection(row.span, entries);
}

const asComposite: Rule = (node, lower) => {
  const type = field(node, 'type');
  const struct = rowFields(type, lower);
  const rows = (field(node, 'body')?.children ?? []).map((element) => {
    const isEntry = type?.type === 'map_type' && element.type === 'keyed_element';
    return isEntry
      ? pair(element.span, lower.one(element.children[0]), lower.one(element.children[1]))
      : lower.one(element);
  });
  return collection(
    node.span,
    rows.map((row) => completeRow(row, struct)),
  );
};

const asKeyed: Rule = (node, lower) => {
  const key = lower.one(node.children[0]);
  return pair(node.span, key.kind === 'name' ? literal(key.span, key.name) : key, lower.one(node.children[1]));
};

const asSpec: Rule = (node, lower) => {
  const target = shared.asOneOrMany(
    { ...node, children: fields(node, 'name').filter((child) => child.type === 'identifier') },
    lower,
  );
  return assign(node.span, target, lower.one(field(node, 'value')));
};

const asImport: Rule = (node) => {
  const module = fieldText(node, 'path').slice(1, -1);
  const local =
    fieldText(node, 'name') ||
    (module
      .replace(/\/v\d+$/, '')
      .split('/')
      .pop() ??
      '');
  return { kind: 'import', span: node.span, module, names: [{ local, imported: '*' }], parts: [] };
};

export const go: Language = {
  grammars: { go: 'go' },
  rules: {
    ...each('source_file block statement_list import_declaration import_spec_list', shared.asBlock),
    ...each('var_declaration var_spec_list const_declaration type_declaration', shared.asBlock),
    ...each('expression_statement parenthesized_expression literal_element', shared.asFirstChild),
    ...each('type_conversion_expression type_assertion_expression', shared.asField('operand')),
    ...each('identifier field_identifier type_identifier', shared.asName),
    ...each('int_literal float_literal', shared.asNumber),
    ...each('interpreted_string_literal rune_literal', shared.asQuoted),
    ...each('true false', shared.asBoolean),
    ...each('function_declaration method_declaration func_literal', asFunction),
    ...each('assignment_statement short_var_declaration', shared.asAssignment),
    ...each('var_spec const_spec', asSpec),
    ...each('inc_statement dec_statement', shared.asIncrement),
    ...each('break_statement continue_statement', shared.asJump),
    nil: shared.asNull,
    raw_string_literal: (node) => literal(node.span, node.text.slice(1, -1)),
    expression_list: shared.asOneOrMany,
    variadic_argument: shared.asSpread,
    composite_literal: asComposite,
    literal_value: shared.asCollection,
    keyed_element: asKeyed,
    selector_expression: (node, lower) =>
      member(node.span, lower.one(field(node, 'operand')), fieldText(node, 'field')),
    index_expression: (node, lower) =>
      index(node.span, lower.one(field(node, 'operand')), lower.one(field(node, 'index'))),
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
    type_spec: (node) => shared.classOf(node, '', block(node.span, [])),
    package_clause: (node) => call(node.span, 'package', [name(node.span, node.children[0]?.text ?? '')]),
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
