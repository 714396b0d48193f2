import { findNodeAtLocation, type Node, type ParseError, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import { LIMITS } from '../../base/limits.js';
import { faultAtLine, pastingHint, type Source, tooDeep } from './source.js';

/** One JSON value on each line, as a list. */
export function parseJsonLines(name: string, text: string): Source {
  const rows = text.split(/\r\n?|\n/).flatMap((row, index) => (row.trim() ? parseJsonc(name, row, index + 1) : []));
  return { name, value: rows.map(({ value }) => value), lineOf: ([row]) => rows[Number(row)]?.lineOf([]) ?? 1 };
}

/** JSON with comments and trailing commas. A key whose value is null or empty text is left out. */
export function parseJsonc(name: string, text: string, firstLine = 1): Source {
  const breaks = Array.from(text.matchAll(/\r\n?|\n/g), ({ index }) => index);
  const lineAt = (offset: number): number => firstLine + countBelow(breaks, offset);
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
    const hint =
      pastingHint(text, line - firstLine + 1) ?? 'check the commas, the brackets and the double quotes near that line';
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
      return firstLine;
    },
  };
}

function countBelow(sorted: readonly number[], limit: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? limit) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
