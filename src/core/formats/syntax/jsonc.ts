import { findNodeAtLocation, type Node, type ParseError, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import { LIMITS } from '../../base/limits.js';
import { faultAtLine, pastingHint, type Source, tooDeep } from './source.js';

/** JSON with comments and trailing commas. A key whose value is null or empty text is left out. */
export function parseJsonc(name: string, text: string): Source {
  const lineAt = (offset: number): number => text.slice(0, offset).split('\n').length;
  let depth = 0;
  const enter = (offset: number): void => {
    if (++depth > LIMITS.nesting) tooDeep(name, lineAt(offset));
  };
  const leave = (): void => void depth--;
  visit(text, { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave });

  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (error) {
    const what = printParseErrorCode(error.error)
      .replace(/(?<=.)[A-Z]/g, ' $&')
      .toLowerCase();
    const line = lineAt(error.offset);
    const hint = pastingHint(text, line) ?? 'check the commas, the brackets and the double quotes near that line';
    faultAtLine(name, line, `invalid JSON: ${what}`, hint);
  }

  const valueIn = (node: Node): unknown => {
    if (node.type === 'array') return node.children?.map(valueIn);
    if (node.type !== 'object') return node.value;
    const pairs = new Map<string, unknown>();
    for (const [key, value] of node.children?.map((property) => property.children ?? []) ?? []) {
      if (!key || !value) continue;
      if (pairs.has(key.value))
        faultAtLine(name, lineAt(key.offset), `duplicate key "${key.value}"`, 'keep one of them');
      pairs.set(key.value, valueIn(value));
    }
    return Object.fromEntries([...pairs].filter(([, value]) => value !== null && value !== ''));
  };
  return {
    name,
    value: root ? valueIn(root) : {},
    lineOf(path) {
      for (let length = path.length; root && length > 0; length--) {
        const node = findNodeAtLocation(root, path.slice(0, length));
        if (node) return lineAt(node.parent?.type === 'property' ? node.parent.offset : node.offset);
      }
      return 1;
    },
  };
}
