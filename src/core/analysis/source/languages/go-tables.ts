import { indexBy } from '../../../base/group-by.js';
import { memoize } from '../../../base/memoize.js';
import { type Atom, type Code, collection, literal, pair } from '../syntax/code.js';
import { stringOf } from '../syntax/reading.js';
import { field, fields, fieldText, nodesOfType, type SyntaxNode } from '../syntax/syntax.js';
import type { Lowering, Rule } from './language.js';

interface StructField {
  readonly name: string;
  readonly zero: Atom;
}

function zeroOf(type: string): Atom {
  if (type === 'string') return '';
  if (type === 'bool') return false;
  return /^(?:u?int|float)\d*$/.test(type) ? 0 : null;
}

const typesNamed = memoize((root: SyntaxNode) =>
  indexBy(nodesOfType(root, 'type_spec'), (spec) => [fieldText(spec, 'name')]),
);

/** The fields of a table's rows, where their struct is declared in this file. */
function rowFields(table: SyntaxNode | undefined, lower: Lowering): StructField[] {
  const row = field(table, 'element') ?? field(table, 'value');
  const isNamed = row?.type === 'type_identifier' && zeroOf(row.text) === null;
  const declared = isNamed ? typesNamed(lower.root)(row.text)[0] : undefined;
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

export const asComposite: Rule = (node, lower) => {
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

export const asKeyed: Rule = (node, lower) => {
  const key = lower.one(node.children[0]);
  return pair(node.span, key.kind === 'name' ? literal(key.span, key.name) : key, lower.one(node.children[1]));
};
