/** A stretch of a file. Lines count from 1; `start` and `end` are offsets into its text. */
export interface Span {
  readonly path: string;
  readonly line: number;
  readonly endLine: number;
  readonly start: number;
  readonly end: number;
}

/** A node of a grammar's own tree. Comments and punctuation are left out, except operators that fill a field. */
export interface SyntaxNode {
  readonly type: string;
  /** The field of its parent that it fills. */
  readonly field: string | undefined;
  readonly text: string;
  readonly span: Span;
  readonly children: readonly SyntaxNode[];
  /** The comment just before it. */
  readonly comment: string | undefined;
}

export interface Comment {
  readonly text: string;
  readonly span: Span;
}

export interface SyntaxTree {
  readonly root: SyntaxNode;
  readonly comments: readonly Comment[];
}

export function field(node: SyntaxNode | undefined, name: string): SyntaxNode | undefined {
  return node?.children.find((child) => child.field === name);
}

export function fields(node: SyntaxNode | undefined, name: string): SyntaxNode[] {
  return node?.children.filter((child) => child.field === name) ?? [];
}

export function fieldText(node: SyntaxNode | undefined, name: string): string {
  return field(node, name)?.text ?? '';
}

export function childrenOfType(node: SyntaxNode | undefined, ...types: string[]): SyntaxNode[] {
  return node?.children.filter((child) => types.includes(child.type)) ?? [];
}

export function nodesOfType(node: SyntaxNode, type: string): SyntaxNode[] {
  return node.type === type ? [node] : node.children.flatMap((child) => nodesOfType(child, type));
}
