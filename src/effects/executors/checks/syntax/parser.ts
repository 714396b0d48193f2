import type * as TreeSitter from '@vscode/tree-sitter-wasm';
import { type SourceFile, sourceFile } from '../../../../core/analysis/source/files/file.js';
import { languageOf } from '../../../../core/analysis/source/languages/table.js';
import type { Comment, SyntaxNode, SyntaxTree } from '../../../../core/analysis/source/syntax/syntax.js';
import { parserFor } from './grammars.js';

/** Deeper than anything written by hand, and shallow enough for rules that recurse. */
const MAX_DEPTH = 300;

/** `undefined` for a file in no language that we read. */
export async function parseSource(path: string, text: string): Promise<SourceFile | undefined> {
  const found = languageOf(path);
  if (!found) return undefined;
  const { language, grammar } = found;
  const tree = (await parserFor(grammar)).parse(language.prepare?.(text) ?? text);
  if (!tree) throw new Error(`the ${grammar} parser gave no tree for ${path}`);
  try {
    return sourceFile(path, text, language, copyTree(tree, path, text));
  } finally {
    tree.delete();
  }
}

/** Copies the tree out of WebAssembly's memory, so that the core sees plain data. */
function copyTree(tree: TreeSitter.Tree, path: string, source: string): SyntaxTree {
  const cursor = tree.walk();
  const comments: Comment[] = [];

  function copyNode(depth: number, comment: string | undefined): SyntaxNode {
    const { startIndex: start, endIndex: end, nodeType: type } = cursor;
    const span = { path, start, end, line: cursor.startPosition.row + 1, endLine: cursor.endPosition.row + 1 };
    const field = cursor.currentFieldName ?? undefined;
    const children = depth < MAX_DEPTH && !type.endsWith('comment') ? copyChildren(depth + 1) : [];
    return { type, field, text: source.slice(start, end), span, children, comment };
  }

  function copyChildren(depth: number): SyntaxNode[] {
    const children: SyntaxNode[] = [];
    if (!cursor.gotoFirstChild()) return children;
    let comment: string | undefined;
    do {
      if (!cursor.nodeIsNamed && !cursor.currentFieldName?.startsWith('operator')) continue;
      const child = copyNode(depth, comment);
      comment = child.type.endsWith('comment') ? child.text : undefined;
      (comment === undefined ? children : comments).push(child);
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
    return children;
  }

  const root = copyNode(0, undefined);
  cursor.delete();
  return { root, comments };
}
