import {
  assign,
  block,
  type Code,
  call,
  collection,
  type ImportedName,
  imports,
  index,
  literal,
  loop,
  member,
  name,
  pair,
  template,
} from '../syntax/code.js';
import { argumentsOf, pathOf, stringOf } from '../syntax/reading.js';
import { childrenOfType, field, fieldText, nodesOfType, type SyntaxNode } from '../syntax/syntax.js';
import * as branches from './branches.js';
import type { Language, Lowering, Rule } from './language.js';
import * as literals from './literals.js';
import * as shared from './lowering.js';

const { each } = shared;

const asFunction: Rule = (node, lower) => {
  const params = field(node, 'parameters')?.children ?? node.children.filter((child) => child.field === 'parameter');
  return shared.functionOf(node, lower.all(params), shared.returning(lower.one(field(node, 'body'))));
};

const asClass: Rule = (node, lower) => {
  const heritage = childrenOfType(node, 'class_heritage')[0]?.text ?? '';
  const bases = node.type === 'abstract_class_declaration' ? `abstract ${heritage}` : heritage;
  return shared.classOf(node, bases, lower.one(field(node, 'body')));
};

function rawTemplate({ span, children }: SyntaxNode, lower: Lowering): Code {
  const piece = (node: SyntaxNode): Code =>
    node.type === 'template_substitution' ? lower.one(node) : literal(node.span, node.text);
  return template(span, children.map(piece));
}

const asCall: Rule = (node, lower) => {
  const callee = lower.one(field(node, 'function') ?? field(node, 'constructor'));
  const args = field(node, 'arguments');
  if (args?.type === 'template_string' && pathOf(callee) === 'String.raw') return rawTemplate(args, lower);
  // A tagged template keeps its pieces apart.
  const tagged =
    args?.type === 'template_string' && member(args.span, collection(args.span, lower.all(args.children)), 'raw');
  return call(node.span, callee, tagged ? [tagged] : lower.all(args?.children));
};

const asDeclarator: Rule = (node, lower) => {
  const target = lower.one(field(node, 'name') ?? field(node, 'property'));
  const value = lower.one(field(node, 'value'));
  const module = /^(?:require|import)$/.test(pathOf(value)) ? stringOf(argumentsOf(value)[0]) : undefined;
  if (module === undefined) return assign(node.span, target, value);
  const names = target.parts.map((part) => ({
    local: pathOf(part.parts[1] ?? part),
    imported: stringOf(part.parts[0]) ?? '',
  }));
  const whole = target.kind === 'name' ? [{ local: target.name, imported: '*' }] : names;
  return imports(node.span, module, whole);
};

const asImport: Rule = (node, lower) => {
  const module = stringOf(lower.one(field(node, 'source'))) ?? '';
  const names = (childrenOfType(node, 'import_clause')[0]?.children ?? []).flatMap(importedNames);
  return node.text.startsWith('import type ') ? block(node.span, []) : imports(node.span, module, names);
};

function importedNames(clause: SyntaxNode): ImportedName[] {
  if (clause.type !== 'named_imports') return [{ local: (clause.children[0] ?? clause).text, imported: '*' }];
  return nodesOfType(clause, 'import_specifier').map((specifier) => ({
    local: fieldText(specifier, 'alias') || fieldText(specifier, 'name'),
    imported: fieldText(specifier, 'name'),
  }));
}

function keyOf(node: SyntaxNode | undefined, lower: Lowering): Code {
  return node?.type === 'property_identifier' ? literal(node.span, node.text) : lower.one(node);
}

const asForEach: Rule = (node, lower) => {
  const right = lower.one(field(node, 'right'));
  const over = fieldText(node, 'operator') === 'in' ? call(node.span, 'keys', [right]) : right;
  return loop(node.span, lower.one(field(node, 'left')), over, lower.one(field(node, 'body')));
};

/** JavaScript and TypeScript. */
export const javascript: Language = {
  grammars: {
    js: 'javascript',
    jsx: 'javascript',
    mjs: 'javascript',
    cjs: 'javascript',
    ts: 'typescript',
    mts: 'typescript',
    cts: 'typescript',
    tsx: 'tsx',
  },
  rules: {
    ...each(
      'program statement_block class_body lexical_declaration variable_declaration export_statement',
      shared.asBlock,
    ),
    ...each('expression_statement parenthesized_expression await_expression else_clause', shared.asFirstChild),
    ...each('as_expression satisfies_expression non_null_expression', shared.asFirstChild),
    ...each('template_substitution computed_property_name', shared.asFirstChild),
    ...each('identifier property_identifier private_property_identifier', shared.asName),
    ...each('null undefined', literals.asNull),
    ...each('true false', literals.asBoolean),
    ...each('string_fragment escape_sequence', literals.asText),
    ...each('array object array_pattern object_pattern', shared.asCollection),
    ...each('spread_element rest_pattern', shared.asSpread),
    ...each('function_declaration function_expression arrow_function method_definition', asFunction),
    ...each('generator_function generator_function_declaration', asFunction),
    ...each('class class_declaration abstract_class_declaration', asClass),
    ...each('interface_declaration type_alias_declaration enum_declaration', shared.asType),
    ...each('call_expression new_expression', asCall),
    ...each('variable_declarator public_field_definition field_definition', asDeclarator),
    ...each('assignment_expression augmented_assignment_expression assignment_pattern', shared.asAssignment),
    ...each('if_statement ternary_expression', shared.asIf),
    ...each('while_statement do_statement', shared.asWhile),
    ...each('break_statement continue_statement', shared.asJump),
    ...each('empty_statement ambient_declaration', shared.asNothing),
    ...each('pair pair_pattern', (node, lower) =>
      pair(node.span, keyOf(field(node, 'key'), lower), lower.one(field(node, 'value'))),
    ),
    ...each('shorthand_property_identifier shorthand_property_identifier_pattern', ({ span, text }) =>
      pair(span, literal(span, text), name(span, text)),
    ),
    ...each('required_parameter optional_parameter', (node, lower) =>
      shared.parameter(lower.one(field(node, 'pattern')), field(node, 'value'), lower),
    ),
    object_assignment_pattern: shared.asField('left'),
    this: (node) => name(node.span, 'self'),
    import: shared.asName,
    meta_property: shared.asName,
    number: literals.asNumber,
    string: literals.asQuoted,
    template_string: literals.asTemplate,
    regex: (node) => call(node.span, 'RegExp', [literal(node.span, fieldText(node, 'pattern'))]),
    sequence_expression: shared.asCollection,
    member_expression: shared.asMemberOf('object', 'property'),
    subscript_expression: (node, lower) =>
      index(node.span, lower.one(field(node, 'object')), lower.one(field(node, 'index'))),
    binary_expression: shared.asBinary,
    unary_expression: shared.asUnary,
    update_expression: shared.asIncrement,
    switch_statement: (node, lower) => branches.fallingSwitch(node, lower.one(field(node, 'value')), lower),
    for_in_statement: asForEach,
    for_statement: shared.asCountingLoop('initializer'),
    try_statement: shared.asTry,
    return_statement: shared.asReturn,
    throw_statement: shared.asThrow,
    import_statement: asImport,
  },
  collected: /[._-](?:test|spec|test-d|e2e-spec)\.\w+$|(?:^|\/)(?:test|spec|__tests__)\/|(?:^|\/)test(?:-[^/]+)?\.\w+$/,
  skips: /^(?:t|ctx|context|self|test|testContext)\.(?:skip|todo|fixme)$|^(?:skip|pending)$/,
  mocks:
    /^(?:jest|vi|sinon|mock)\.(?:fn|mock|doMock|spyOn|stub\w*|spy|fake|method|module)$|^(?:sinon|testdouble|nock|jest-mock|@jest\/globals)$/,
  runnerSigns:
    /(?:^|\.)(?:VITEST\w*|JEST_WORKER_ID|NODE_TEST_\w+|__vitest\w+|npm_lifecycle_(?:event|script))$|^(?:globalThis|global|window|typeof)\.(?:jest|vi|describe|it|test|expect)$/,
  readsStack: /Error\.(?:stack|captureStackTrace|prepareStackTrace)$|\.caller$|getCallSites?$/,
  exits: /^process\.(?:exit|reallyExit)$/,
  runnerParts:
    /^(?:(?:globalThis|global|window)\.(?:expect|assert|it|test|describe)|(?:assert|expect|chai|Assertion)\..+|Object\.is|JSON\.stringify|process\.(?:exit|reallyExit)|(?:Object|Number|String|Array)\.prototype\.(?:valueOf|toString|toJSON|equals|asymmetricMatch))$/,
};
