import {
  CST,
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  type Node,
  parseDocument,
  type Scalar,
  visit,
} from 'yaml';
import { LIMITS } from '../../base/limits.js';
import { oneLine } from '../../base/text.js';
import { faultAtLine, type Path, pastingHint, type Source, tooDeep } from './source.js';

const HINTS: Readonly<Record<string, string>> = {
  TAB_AS_INDENT: 'indent with spaces, not tabs',
  MULTIPLE_DOCS: 'keep one document in the file: remove the second ---',
  BLOCK_AS_IMPLICIT_KEY: 'put text that holds ": " in quotes, and check the indentation',
};

/** Maps become `Map`s and every scalar but null stays text, so that the id `010` is not the number 10. */
export function parseYaml(name: string, typed: string): Source & { readonly warnings: string[] } {
  // YAML takes a lone CR for a line break, and the parser does not.
  const text = typed.replace(/\r(?!\n)/g, '\n');
  const lines = new LineCounter();
  const options = {
    schema: 'failsafe',
    customTags: ['null' as const],
    merge: true,
    uniqueKeys: false,
    prettyErrors: false,
  };
  refuseDeepFlow(name, text);
  refuseTooManyValues(name, text);
  const document = parseDocument(text, { ...options, lineCounter: lines });
  const lineAt = (offset = 0): number => lines.linePos(offset).line || 1;
  const [error] = document.errors;
  if (error) {
    const line = lineAt(error.pos[0]);
    const usual = HINTS[error.code] ?? 'check the indentation, the quotes and the brackets near that line';
    faultAtLine(name, line, `invalid YAML: ${error.message}`, pastingHint(text, line) ?? usual);
  }
  checkNodes(name, document, (node) => lineAt(node.range?.[0]));
  const warnings = cutTexts(document).map(({ comment, range }) => {
    const lost = oneLine(`#${comment}`, 40);
    return `YAML takes "${lost}" for a comment; if it is part of the text, put that in quotes (${name}:${lineAt(range?.[1])})`;
  });
  try {
    const value: unknown = document.toJS({ mapAsMap: true, maxAliasCount: -1 });
    return { name, value, warnings, lineOf: (path) => lineAt(offsetOf(document, path)) };
  } catch (cause) {
    return faultAtLine(name, 1, `invalid YAML: ${(cause as Error).message}`, '"<<" takes an alias of a map');
  }
}

/** The parser would spend seconds on a megabyte of opening brackets. */
function refuseDeepFlow(name: string, text: string): void {
  const run = new RegExp(`(?:[[{]|- ){${LIMITS.nesting * 16}}`).exec(text);
  if (run) tooDeep(name, text.slice(0, run.index).split('\n').length);
}

const OPENS_VALUE = new Set<CST.TokenType | null>([
  ...(['scalar', 'single-quoted-scalar', 'double-quoted-scalar', 'alias'] as const),
  ...(['seq-item-ind', 'flow-map-start', 'flow-seq-start'] as const),
]);
const TOO_MANY = `the file has more than ${LIMITS.values} values`;

/** Counts with the lexer, which uses no memory. The parser would take gigabytes. */
function refuseTooManyValues(name: string, text: string): void {
  if (text.length <= LIMITS.values) return;
  let values = 0;
  for (const token of new Lexer().lex(text)) {
    if (OPENS_VALUE.has(CST.tokenType(token)) && ++values > LIMITS.values) {
      faultAtLine(name, 1, TOO_MANY, 'split it into several files');
    }
  }
}

/** Refuses text that YAML would silently drop from a shell command: `! grep x` would become `grep x`. */
function refuseLostText(name: string, node: Node, lineOf: (node: Node) => number): void {
  if (node.tag?.startsWith('!'))
    faultAtLine(name, lineOf(node), `YAML takes "${node.tag}" for a tag`, 'put text that starts with ! in quotes');
  if (isScalar(node) && String(node.value).includes('\0'))
    faultAtLine(name, lineOf(node), 'YAML turns \\0 between double quotes into a NUL', 'use single quotes');
}

/** `Fix issue #12` ends before the `#`. A comment that is meant as one has a space after that. */
function cutTexts(document: Document): Scalar[] {
  const cut: Scalar[] = [];
  visit(document, {
    Scalar(_, node) {
      if (node.type === 'PLAIN' && /^[^\s#]/.test(node.comment ?? '') && /\s/.test(String(node.value))) cut.push(node);
    },
  });
  return cut;
}

/** Refuses repeated keys, which the parser finds only in quadratic time, and aliases that expand too far. */
function checkNodes(name: string, document: Document, lineOf: (node: Node) => number): void {
  const anchorSizes = new Map<string, number>();
  const sizeOf = (node: unknown, depth: number): number => {
    if (!isNode(node)) return 0;
    if (depth > LIMITS.nesting) tooDeep(name, lineOf(node));
    refuseLostText(name, node, lineOf);
    if (isAlias(node)) {
      const hint = `define the anchor &${node.source} above it, or put text that starts with * in quotes`;
      return (
        anchorSizes.get(node.source) ??
        faultAtLine(name, lineOf(node), `invalid YAML: unknown alias *${node.source}`, hint)
      );
    }
    const inner = isMap(node) ? node.items.flatMap((pair) => [pair.key, pair.value]) : isSeq(node) ? node.items : [];
    const size = inner.reduce((sum: number, item) => sum + sizeOf(item, depth + 1), 1);
    if (size > LIMITS.values) {
      faultAtLine(name, lineOf(node), `${TOO_MANY} once its aliases are expanded`, 'use fewer nested aliases');
    }
    if (node.anchor) anchorSizes.set(node.anchor, size);
    return size;
  };
  sizeOf(document.contents, 0);

  visit(document, {
    Map(_, map) {
      const seen = new Set<unknown>();
      for (const { key } of map.items) {
        if (!isScalar(key)) continue;
        if (/^\s|\s$/.test(String(key.value)) && key.type === 'PLAIN')
          faultAtLine(name, lineOf(key), `the key "${key.value}" has a no-break space`, 'indent with ordinary spaces');
        if (seen.has(key.value))
          faultAtLine(name, lineOf(key), `duplicate key "${key.value}"`, 'give each task and each field once');
        seen.add(key.value);
      }
    },
  });
}

/** The offset of the deepest part of the path that is written in the file. */
function offsetOf(document: Document, path: Path): number | undefined {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0];
  for (const step of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && key.value === step) : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    const written = pair?.key ?? node;
    if (!isNode(written)) break;
    offset = written.range?.[0];
  }
  return offset;
}
