import {
  assign,
  block,
  type Code,
  call,
  collection,
  imports,
  literal,
  loop,
  member,
  name,
  pair,
} from '../syntax/code.js';
import { pathOf } from '../syntax/reading.js';
import { childrenOfType, field, fieldText, nodesOfType, type SyntaxNode } from '../syntax/syntax.js';
import * as branches from './branches.js';
import type { Language, Lowering, Rule } from './language.js';
import * as literals from './literals.js';
import * as shared from './lowering.js';

const { each } = shared;

/** Attributes, and the annotations of a doc comment under the same names: `@dataProvider x` is `DataProvider('x')`. */
function attributesOf(node: SyntaxNode, lower: Lowering): Code[] {
  const list = field(node, 'attributes');
  const attributes = (list ? nodesOfType(list, 'attribute') : []).map((attribute) =>
    call(attribute.span, lower.one(attribute.children[0]), lower.all(field(attribute, 'parameters')?.children)),
  );
  const annotations = [...(node.comment ?? '').matchAll(/@(\w)(\w+)(?: +(\w+))?/g)].map(
    ([, first = '', rest, value = '']) => call(node.span, `${first.toUpperCase()}${rest}`, [literal(node.span, value)]),
  );
  return [...attributes, ...annotations];
}

const asFunction: Rule = (node, lower) => {
  // Abstract methods and those of an interface have no body.
  if (!field(node, 'body')) return block(node.span, []);
  const params = lower.all(field(node, 'parameters')?.children);
  const isHidden = childrenOfType(node, 'visibility_modifier').some((modifier) => modifier.text !== 'public');
  const decorators = [...attributesOf(node, lower), ...(isHidden ? [name(node.span, 'private')] : [])];
  return shared.functionOf(node, params, shared.returning(lower.one(field(node, 'body'))), decorators);
};

const asMember: Rule = (node, lower) =>
  member(node.span, lower.one(node.children[0]), (node.children[1]?.text ?? '').replace('$', ''));

function argumentsIn(node: SyntaxNode, lower: Lowering): Code[] {
  return lower.all(childrenOfType(node, 'arguments')[0]?.children);
}

const asEntry: Rule = (node, lower) =>
  node.children.length === 2
    ? pair(node.span, lower.one(node.children[0]), lower.one(node.children[1]))
    : lower.one(node.children[0]);

const asMatch: Rule = (node, lower) => {
  const subject = lower.one(field(node, 'condition'));
  const arms = (field(node, 'body')?.children ?? []).map((arm) => ({
    span: arm.span,
    conditions: lower
      .all(field(arm, 'conditional_expressions')?.children)
      .map((value) => branches.caseCondition(subject, value)),
    body: lower.one(field(arm, 'return_expression')),
  }));
  return branches.chain(node.span, arms);
};

const asForEach: Rule = (node, lower) => {
  const [over, target] = [lower.one(node.children[0]), lower.one(node.children[1])];
  const body = lower.one(field(node, 'body'));
  if (target.kind !== 'pair') return loop(node.span, target, call(node.span, 'values', [over]), body);
  return loop(node.span, collection(node.span, target.parts), call(node.span, 'entries', [over]), body);
};

const asProperty: Rule = (node, lower) => {
  const target = name(node.span, (node.children[0]?.text ?? '').replace('$', ''));
  return assign(node.span, target, lower.one(node.children[1]));
};

export const php: Language = {
  grammars: { php: 'php' },
  rules: {
    ...each('program compound_statement colon_block function_static_declaration', shared.asBlock),
    ...each('declaration_list enum_declaration_list', shared.asBlock),
    ...each('expression_statement parenthesized_expression', shared.asFirstChild),
    ...each('argument qualified_name cast_expression', shared.asLastChild),
    ...each('const_declaration property_declaration namespace_use_declaration', (node, lower) =>
      block(node.span, lower.all(childrenOfType(node, 'const_element', 'property_element', 'namespace_use_clause'))),
    ),
    ...each('const_element property_element', asProperty),
    ...each('integer float', literals.asNumber),
    ...each('string_content escape_sequence', literals.asText),
    ...each('array_creation_expression list_literal', shared.asCollection),
    ...each('array_element_initializer pair', asEntry),
    ...each('function_definition method_declaration anonymous_function arrow_function', asFunction),
    ...each('class_declaration trait_declaration interface_declaration enum_declaration', (node, lower) => {
      const bases = childrenOfType(node, 'abstract_modifier', 'base_clause', 'class_interface_clause').map(
        (clause) => clause.text,
      );
      return shared.classOf(node, bases.join(' '), lower.one(field(node, 'body')));
    }),
    ...each('member_access_expression nullsafe_member_access_expression', asMember),
    ...each('class_constant_access_expression scoped_property_access_expression', asMember),
    ...each('member_call_expression nullsafe_member_call_expression scoped_call_expression', (node, lower) =>
      call(node.span, asMember(node, lower), argumentsIn(node, lower)),
    ),
    ...each('function_call_expression object_creation_expression', (node, lower) =>
      call(node.span, lower.one(node.children[0]), argumentsIn(node, lower)),
    ),
    ...each('require_expression require_once_expression include_expression include_once_expression', (node, lower) =>
      call(node.span, 'require', lower.all(node.children)),
    ),
    ...each('assignment_expression augmented_assignment_expression', shared.asAssignment),
    ...each('while_statement do_statement', shared.asWhile),
    ...each('break_statement continue_statement', shared.asJump),
    ...each('simple_parameter property_promotion_parameter', (node, lower) =>
      shared.parameter(lower.one(field(node, 'name')), field(node, 'default_value'), lower),
    ),
    ...each('php_tag empty_statement', shared.asNothing),
    name: (node) => (/^(?:die|exit)$/.test(node.text) ? call(node.span, 'exit', []) : name(node.span, node.text)),
    variable_name: (node) => name(node.span, node.text === '$this' ? 'self' : node.text),
    relative_scope: (node) => name(node.span, 'self'),
    null: literals.asNull,
    boolean: literals.asBoolean,
    string: literals.asQuoted,
    encapsed_string: literals.asTemplate,
    variadic_unpacking: shared.asSpread,
    subscript_expression: shared.asIndex,
    binary_expression: shared.asBinary,
    unary_op_expression: shared.asUnary,
    update_expression: shared.asIncrement,
    static_variable_declaration: (node, lower) =>
      assign(node.span, lower.one(field(node, 'name')), lower.one(field(node, 'value')), 'static'),
    conditional_expression: shared.asIf,
    if_statement: branches.asIfChain,
    switch_statement: (node, lower) => branches.fallingSwitch(node, lower.one(field(node, 'condition')), lower),
    match_expression: asMatch,
    foreach_statement: asForEach,
    for_statement: shared.asCountingLoop('initialize'),
    try_statement: shared.asTry,
    return_statement: shared.asReturn,
    yield_expression: (node, lower) => call(node.span, 'yield', lower.all(node.children)),
    throw_expression: shared.asThrow,
    exit_statement: (node, lower) => call(node.span, 'exit', lower.all(node.children)),
    namespace_definition: shared.asField('body'),
    namespace_use_clause: (node) => {
      const module = (node.children[0]?.text ?? '').replaceAll('\\', '/');
      const imported = module.slice(module.lastIndexOf('/') + 1);
      return imports(node.span, module, [{ local: fieldText(node, 'alias') || imported, imported }]);
    },
  },
  collected: /Test\.php$/,
  isTest: (code, owner) => {
    const marks = code.decorators.map(pathOf);
    return (
      owner !== undefined && !marks.includes('private') && (code.name.startsWith('test') || marks.includes('Test'))
    );
  },
  skips: /\.markTest(?:Skipped|Incomplete)$|^Requires\w*$/,
  mocks: /^Mockery\b|^Prophecy\b|^self\.(?:createMock|createStub|getMockBuilder)$/,
  runnerSigns: /^_*PHPUNIT_\w+$|^\\?PHPUnit\\|\.runningUnitTests$/,
  readsStack: /^debug_backtrace$|(?:Exception|Error)\.getTrace(?:AsString)?$/,
  exits: /^exit$/,
};
