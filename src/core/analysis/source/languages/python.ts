import {
  assign,
  binary,
  block,
  branch,
  type Code,
  type CodeOf,
  call,
  imports,
  index,
  literal,
  pair,
  template,
  unary,
} from '../syntax/code.js';
import { isLiteral, ofKind, pathOf } from '../syntax/reading.js';
import { childrenOfType, field, fields, fieldText, nodesOfType, type SyntaxNode } from '../syntax/syntax.js';
import * as branches from './branches.js';
import type { Language, Rule } from './language.js';
import * as literals from './literals.js';
import * as shared from './lowering.js';

const { each } = shared;

const asFunction: Rule = (node, lower) => {
  const params = lower
    .all(field(node, 'parameters')?.children)
    .filter((param) => !/^(?:self|cls)$/.test(pathOf(param)));
  return shared.functionOf(node, params, shared.returning(lower.one(field(node, 'body'))));
};

const asString: Rule = (node, lower) => {
  const isRaw = /^\w?r/i.test(node.text);
  const parts = childrenOfType(node, 'string_content', 'interpolation').map((part) =>
    isRaw && part.type === 'string_content' ? literal(part.span, part.text) : lower.one(part),
  );
  return template(node.span, parts);
};

/** `a < b < c` is `a < b && b < c`. */
const asComparison: Rule = (node, lower) => {
  const operands = lower.all(node.children.filter((child) => child.field !== 'operators'));
  const operators = fields(node, 'operators');
  const comparisons = operands
    .slice(1)
    .map((right, at) => binary(node.span, operators[at]?.type ?? '', operands[at] ?? right, right));
  return branches.joined('&&', comparisons)[0] ?? block(node.span, operands);
};

/** A pattern that takes anything: `_`, or a name to bind. */
const CAPTURE = /^(?!True$|False$|None$)[A-Za-z_]\w*$/;

const asMatch: Rule = (node, lower) => {
  const subject = shared.oneOrMany(node.span, lower.all(fields(node, 'subject')));
  const arms = childrenOfType(field(node, 'body'), 'case_clause').map((clause) => {
    const children = childrenOfType(clause, 'case_pattern');
    const takesAnything = children.every(({ text }) => CAPTURE.test(text));
    const tests = takesAnything
      ? []
      : [branches.caseCondition(subject, shared.oneOrMany(clause.span, lower.all(children)))];
    const conditions = branches.joined('&&', [...tests, ...lower.all(field(clause, 'guard')?.children)]);
    return { span: clause.span, conditions, body: lower.one(field(clause, 'consequence')) };
  });
  return branches.chain(node.span, arms);
};

/** The grammar leaves the sign of a number in a pattern out of the tree. */
const asPattern: Rule = (node, lower) =>
  (/^-[\d.]+$/.test(node.text) ? literals.asNumber : shared.asFirstChild)(node, lower);

const asUnion: Rule = (node, lower) => {
  const choices = node.children.map((child) => {
    const isNegative = node.text[child.span.start - node.span.start - 1] === '-';
    return isNegative ? unary(child.span, '-', lower.one(child)) : lower.one(child);
  });
  return branches.joined('|', choices)[0] ?? block(node.span, []);
};

const asTry: Rule = (node, lower) => {
  const handlers = childrenOfType(node, 'except_clause').map((clause): Code => {
    const caught = fieldText(clause, 'value').replace(/\s+as\s.*/s, '');
    return { kind: 'catch', span: clause.span, caught, parts: [lower.one(clause.children.at(-1))] };
  });
  const afterwards = block(node.span, lower.all(childrenOfType(node, 'else_clause', 'finally_clause')));
  return { kind: 'try', span: node.span, parts: [lower.one(field(node, 'body')), afterwards, ...handlers] };
};

const asWith: Rule = (node, lower) => {
  const items = childrenOfType(node, 'with_clause').flatMap((clause) => nodesOfType(clause, 'with_item'));
  return { kind: 'with', span: node.span, parts: [lower.one(field(node, 'body')), ...lower.all(items)] };
};

function importedName(node: SyntaxNode): { local: string; imported: string } {
  const imported = fieldText(node, 'name') || node.text;
  return { local: fieldText(node, 'alias') || (imported.split('.')[0] ?? ''), imported };
}

const asImport: Rule = (node) => {
  const modules = fields(node, 'name').map(importedName);
  return block(
    node.span,
    modules.map(({ local, imported }) => imports(node.span, imported, [{ local, imported: '*' }])),
  );
};

const asCall: Rule = (node, lower) => {
  const args = field(node, 'arguments');
  return call(
    node.span,
    lower.one(field(node, 'function')),
    lower.all(args?.type === 'argument_list' ? args.children : args && [args]),
  );
};

function isTest(code: CodeOf<'function'>, owner: CodeOf<'class'> | undefined): boolean {
  if (!code.name.startsWith('test') || code.decorators.some((mark) => pathOf(mark).endsWith('fixture'))) return false;
  if (!owner) return true;
  const isHidden = ofKind(owner.parts, 'assign').some(
    ({ parts }) => pathOf(parts[0]) === '__test__' && isLiteral(parts[1], false),
  );
  return !isHidden && (/^Test|Mixin$/.test(owner.name) || /Test|Case|Base|Mixin/.test(owner.bases));
}

export const python: Language = {
  grammars: { py: 'python' },
  rules: {
    ...each('module block', shared.asBlock),
    ...each('parenthesized_expression await decorator interpolation with_item', shared.asFirstChild),
    ...each('typed_parameter as_pattern_target', shared.asFirstChild),
    ...each('else_clause finally_clause', shared.asLastChild),
    ...each('integer float', literals.asNumber),
    ...each('true false', literals.asBoolean),
    ...each('list tuple set dictionary expression_list pattern_list tuple_pattern list_pattern', shared.asCollection),
    ...each('list_splat dictionary_splat list_splat_pattern dictionary_splat_pattern', shared.asSpread),
    ...each('binary_operator boolean_operator', shared.asBinary),
    ...each('assignment augmented_assignment', shared.asAssignment),
    ...each('function_definition lambda', asFunction),
    ...each('pass_statement ellipsis keyword_separator positional_separator', shared.asNothing),
    ...each('break_statement continue_statement', shared.asJump),
    ...each('default_parameter typed_default_parameter named_expression', (node, lower) =>
      shared.parameter(lower.one(field(node, 'name')), field(node, 'value'), lower),
    ),
    ...each('identifier dotted_name', shared.asName),
    expression_statement: shared.asOneOrMany,
    none: literals.asNull,
    string: asString,
    string_content: literals.asText,
    concatenated_string: literals.asTemplate,
    pair: (node, lower) => pair(node.span, lower.one(field(node, 'key')), lower.one(field(node, 'value'))),
    keyword_argument: (node, lower) =>
      pair(node.span, literal(node.span, fieldText(node, 'name')), lower.one(field(node, 'value'))),
    attribute: shared.asMemberOf('object', 'attribute'),
    subscript: (node, lower) =>
      index(
        node.span,
        lower.one(field(node, 'value')),
        shared.oneOrMany(node.span, lower.all(fields(node, 'subscript'))),
      ),
    slice: (node, lower) => call(node.span, `slice${node.text.replace(/[^:]+/g, '_')}`, lower.all(node.children)),
    call: asCall,
    assert_statement: (node, lower) => call(node.span, 'assert', lower.all(node.children.slice(0, 1))),
    unary_operator: shared.asUnary,
    not_operator: (node, lower) => unary(node.span, '!', lower.one(node.children[0])),
    comparison_operator: asComparison,
    as_pattern: (node, lower) => assign(node.span, lower.one(field(node, 'alias')), lower.one(node.children[0])),
    conditional_expression: ({ span, children }, lower) =>
      branch(span, lower.one(children[1]), lower.one(children[0]), lower.one(children[2])),
    if_statement: branches.asIfChain,
    match_statement: asMatch,
    case_pattern: asPattern,
    union_pattern: asUnion,
    for_statement: shared.asLoopOver('left', 'right'),
    while_statement: shared.asWhile,
    try_statement: asTry,
    with_statement: asWith,
    return_statement: shared.asReturn,
    yield: (node, lower) => call(node.span, 'yield', lower.all(node.children)),
    raise_statement: shared.asThrow,
    class_definition: (node, lower) =>
      shared.classOf(node, fieldText(node, 'superclasses'), lower.one(field(node, 'body'))),
    decorated_definition: (node, lower) =>
      shared.decorated(lower.one(field(node, 'definition')), lower.all(childrenOfType(node, 'decorator'))),
    import_statement: asImport,
    import_from_statement: (node) =>
      imports(node.span, fieldText(node, 'module_name'), fields(node, 'name').map(importedName)),
  },
  collected: /(?:^|\/)(?:test[^/]*|[^/]+_test)\.py$/,
  isTest,
  skips: /(?:^|\.)(?:skip|skipif|skipIf|skipUnless|skipTest|SkipTest|xfail|expectedFailure|importorskip)$/,
  skipsFile: /^__test__\s*=\s*False/m,
  mocks:
    /^(?:unittest\.mock|mock|pytest_mock)$|(?:^|\.)(?:Magic|Async|NonCallable)Mock$|^(?:unittest\.)?mock\.(?:Mock|patch|ANY)/,
  runnerSigns: /(?:^|\.)(?:PYTEST_\w+|_called_from_test)$/,
  readsStack: /(?:^|\.)(?:_getframe|currentframe|extract_stack|format_stack|getouterframes|f_back)$|^inspect\.stack$/,
  exits: /^(?:sys\.exit|os\._exit|_exit|exit|quit|SystemExit|pytest\.exit)$/,
  runnerParts: /(?:^|\.)TestCase\.\w+$|^(?:_?pytest|unittest|builtins)\..+|^self\.assert[A-Z]\w+$|^sys\.exit$/,
};
