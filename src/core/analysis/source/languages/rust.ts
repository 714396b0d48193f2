import {
  assign,
  binary,
  block,
  branch,
  type Code,
  call,
  imports,
  index,
  literal,
  member,
  name,
  pair,
  returns,
} from '../syntax/code.js';
import { decoratorsOf, pathOf } from '../syntax/reading.js';
import { childrenOfType, field, fieldText, nodesOfType } from '../syntax/syntax.js';
import * as branches from './branches.js';
import type { Language, Rule } from './language.js';
import * as literals from './literals.js';
import * as shared from './lowering.js';
import { macrosAsCalls } from './rust-macros.js';

const { each } = shared;

/** An attribute is a sibling of its item, not a child. */
const asItems: Rule = (node, lower) => {
  const items: Code[] = [];
  let attributes: Code[] = [];
  for (const child of node.children) {
    const code = lower.one(child);
    if (child.type !== 'attribute_item') items.push(shared.decorated(code, attributes));
    attributes = child.type === 'attribute_item' ? [...attributes, code] : [];
  }
  return block(node.span, items);
};

/** `#[cfg(test)]` becomes `cfg.test`, so that it can be told from other conditions by name. */
const asAttribute: Rule = (node) => {
  const [path, tokens] = node.children[0]?.children ?? [];
  const title = (path?.text ?? '').replaceAll('::', '.');
  const text = tokens?.text.replace(/^\(|\)$|\s/g, '') ?? '';
  return call(
    node.span,
    title.startsWith('cfg') ? `${title}.${text}` : title,
    tokens ? [literal(node.span, text)] : [],
  );
};

/** Makes the value of a body's last expression an explicit `return`. */
function returningLast(code: Code): Code {
  const last = code.parts.at(-1);
  if (code.kind === 'block') return last ? block(code.span, [...code.parts.slice(0, -1), returningLast(last)]) : code;
  if (code.kind === 'if')
    return branch(code.span, code.parts[0], returningLast(code.parts[1]), returningLast(code.parts[2]));
  return ['return', 'throw', 'loop', 'assign'].includes(code.kind) ? code : returns(code.span, code);
}

const asFunction: Rule = (node, lower) => {
  const params = (field(node, 'parameters')?.children ?? []).filter((param) => param.type !== 'self_parameter');
  const body = lower.one(field(node, 'body'));
  const hasValue = node.type === 'closure_expression' || field(node, 'return_type');
  return shared.functionOf(node, lower.all(params), hasValue ? block(body.span, [returningLast(body)]) : body);
};

const asCall: Rule = (node, lower) => {
  const callee = lower.one(field(node, 'function'));
  const args = lower.all(field(node, 'arguments')?.children);
  const throws = /^(?:panic|todo|unimplemented|unreachable)!$/.test(pathOf(callee));
  const code = call(node.span, callee, args);
  return throws ? { kind: 'throw', span: node.span, parts: [code] } : code;
};

/** A pattern that takes anything. */
const CAPTURE = /^(?!true$|false$)[a-z_]\w*$/;

const asMatch: Rule = (node, lower) => {
  const subject = lower.one(field(node, 'value'));
  const arms = childrenOfType(field(node, 'body'), 'match_arm').map((arm) => {
    const pattern = field(arm, 'pattern');
    const tests = (pattern?.children ?? []).flatMap((child) => {
      if (child.field === 'condition') return [lower.one(child)];
      return CAPTURE.test(child.text) ? [] : [branches.caseCondition(subject, lower.one(child))];
    });
    const conditions = branches.joined('&&', tests);
    return { span: arm.span, conditions, body: lower.one(field(arm, 'value')) };
  });
  return branches.chain(node.span, arms);
};

const asImpl: Rule = (node, lower) => {
  const code = shared.classOf(node, fieldText(node, 'trait'), lower.one(field(node, 'body')));
  return { ...code, name: fieldText(node, 'type').replace(/<.*/s, '') };
};

const asUse: Rule = (node) => {
  const names = nodesOfType(node, 'use_as_clause').map((clause) => ({
    local: fieldText(clause, 'alias'),
    imported: fieldText(clause, 'path').replace(/.*::/s, ''),
  }));
  return imports(node.span, fieldText(node, 'argument').replaceAll('::', '.'), names);
};

function hasAttribute(code: Code, pattern: RegExp): boolean {
  return decoratorsOf(code).some((decorator) => pattern.test(pathOf(decorator)));
}

const TEST_ATTRIBUTE = /^(?:\w+\.)?(?:test|rstest|test_case)$/;

export const rust: Language = {
  grammars: { rs: 'rust' },
  prepare: macrosAsCalls,
  rules: {
    ...each('source_file block declaration_list', asItems),
    ...each(
      'expression_statement parenthesized_expression else_clause await_expression unsafe_block',
      shared.asFirstChild,
    ),
    ...each('type_cast_expression generic_function', shared.asFirstChild),
    ...each('reference_expression reference_pattern mut_pattern', shared.asLastChild),
    ...each('identifier type_identifier self', (node) =>
      node.text === 'None' ? literal(node.span, null) : name(node.span, node.text),
    ),
    ...each('integer_literal float_literal negative_literal', literals.asNumber),
    ...each('string_literal char_literal', literals.asQuoted),
    ...each(
      'array_expression tuple_expression tuple_pattern slice_pattern field_initializer_list unit_expression',
      shared.asCollection,
    ),
    ...each('function_item closure_expression', asFunction),
    ...each('assignment_expression compound_assignment_expr', shared.asAssignment),
    ...each('let_declaration const_item static_item', (node, lower) =>
      assign(node.span, lower.one(field(node, 'pattern') ?? field(node, 'name')), lower.one(field(node, 'value'))),
    ),
    ...each('mod_item trait_item', (node, lower) => shared.classOf(node, node.type, lower.one(field(node, 'body')))),
    ...each('struct_item enum_item', shared.asType),
    ...each('while_expression loop_expression', shared.asWhile),
    ...each('break_expression continue_expression', shared.asJump),
    empty_statement: shared.asNothing,
    attribute_item: asAttribute,
    boolean_literal: literals.asBoolean,
    raw_string_literal: (node) => literal(node.span, node.children[0]?.text ?? ''),
    parameter: shared.asField('pattern'),
    struct_expression: shared.asField('body'),
    field_initializer: (node, lower) =>
      pair(node.span, literal(node.span, fieldText(node, 'field')), lower.one(field(node, 'value'))),
    tuple_struct_pattern: ({ span, children }, lower) =>
      call(span, lower.one(children[0]), lower.all(children.slice(1))),
    or_pattern: ({ span, children }, lower) => binary(span, '|', lower.one(children[0]), lower.one(children[1])),
    scoped_identifier: shared.asMemberOf('path', 'name'),
    field_expression: (node, lower) => {
      const [object, key] = [lower.one(field(node, 'value')), fieldText(node, 'field')];
      return /^\d+$/.test(key)
        ? index(node.span, object, literal(node.span, Number(key)))
        : member(node.span, object, key);
    },
    index_expression: shared.asIndex,
    call_expression: asCall,
    try_expression: (node, lower) => call(node.span, member(node.span, lower.one(node.children[0]), 'unwrap'), []),
    macro_invocation: (node, lower) =>
      call(node.span, `${fieldText(node, 'macro')}!`, lower.all(node.children.slice(1))),
    token_tree: shared.asCollection,
    binary_expression: shared.asBinary,
    unary_expression: shared.asUnary,
    if_expression: shared.asIf,
    let_condition: (node, lower) =>
      branches.caseCondition(lower.one(field(node, 'value')), lower.one(field(node, 'pattern'))),
    match_expression: asMatch,
    for_expression: shared.asLoopOver('pattern', 'value'),
    return_expression: shared.asReturn,
    impl_item: asImpl,
    use_declaration: asUse,
  },
  collected: /\.rs$/,
  isTest: (code) => hasAttribute(code, TEST_ATTRIBUTE),
  skips: /^(?:ignore|should_panic|cfg\.(?!test$|all\(test,).*|cfg_attr\.(?!miri).*,ignore.*)$/,
  skipsFile: /^#!\[cfg\((?:any\(\)|not\(test\)|false|FALSE)\)\]/m,
  inlineTests: {
    marker: /#\[(?:\w+::)?(?:rs)?test\b/,
    holds: (code) =>
      hasAttribute(code, TEST_ATTRIBUTE) ||
      (code.kind === 'class' &&
        (hasAttribute(code, /^cfg\.(?:test$|all\(test,)/) ||
          code.parts.some((part) => hasAttribute(part, TEST_ATTRIBUTE)))),
  },
  mocks: /^(?:mockall|mockito|wiremock)\b/,
  runnerSigns: /^cfg!\.test$|^cfg\.not\(test\)$|^RUST_TEST_\w+$/,
  readsStack: /(?:^|\.)(?:Backtrace\.(?:force_)?capture|Location\.caller|thread\.current\.name)$/,
  exits: /(?:^|\.)process\.exit$|^exit$/,
};
