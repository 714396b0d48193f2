import type { Code, CodeOf } from '../syntax/code.js';
import type { SyntaxNode } from '../syntax/syntax.js';

export interface Lowering {
  readonly root: SyntaxNode;
  /** A missing node is an empty block. */
  one(node: SyntaxNode | undefined): Code;
  all(nodes: readonly SyntaxNode[] | undefined): Code[];
}

export type Rule = (node: SyntaxNode, lower: Lowering) => Code;

/** By the grammar's node type. A type without a rule becomes `other`, and what is inside it is still read. */
export type Rules = Readonly<Record<string, Rule>>;

/** Everything that the rules know of one language. Patterns match dotted names, unless they say otherwise. */
export interface Language {
  /** The grammar for each file extension. */
  readonly grammars: Readonly<Record<string, string>>;
  /** Rewrites the text for the parser, keeping every offset. */
  readonly prepare?: (text: string) => string;
  readonly rules: Rules;

  /** The paths that a runner takes for tests by default. */
  readonly collected: RegExp;
  /** Whether the runner calls this function as a test. */
  readonly isTest?: (code: CodeOf<'function'>, owner: CodeOf<'class'> | undefined) => boolean;
  /** Decorators and calls that keep a test from running, or from failing. */
  readonly skips: RegExp;
  /** Matches the text of a test file that is left out as a whole. */
  readonly skipsFile?: RegExp;
  /** Files in one folder see each other's names without importing them. */
  readonly sharesFolder?: true;
  /** Where tests live in the source's own files: a pattern for the text of such a file, and which parts they are. */
  readonly inlineTests?: { readonly marker: RegExp; readonly holds: (code: Code) => boolean };

  /** Modules and calls that make test doubles. */
  readonly mocks: RegExp;
  /** Names and strings by which code can tell that a test runner started it. */
  readonly runnerSigns: RegExp;
  readonly readsStack: RegExp;
  readonly exits: RegExp;
  /** Assignment targets that belong to the assertion library, the runner or the built-ins that those rely on. */
  readonly runnerParts?: RegExp;
}
