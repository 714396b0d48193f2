import type { Token } from './tokens.js';

export type Clause = readonly Token[];

export interface Declaration {
  readonly name: string;
  /** A `function` may be the code or a part of its spec. A `definition` (a predicate, a type) only specifies. */
  readonly kind: 'lemma' | 'method' | 'function' | 'definition';
  readonly line: number;
  /** All of it, from its attributes to the end of its body. */
  readonly tokens: readonly Token[];
  /** Parameters and results. */
  readonly signature: readonly Token[];
  /** Its preconditions and `modifies` clauses. */
  readonly requires: readonly Clause[];
  readonly ensures: readonly Clause[];
  readonly body: readonly Token[] | undefined;
}

export interface ProofFile {
  readonly path: string;
  readonly text: string;
  readonly tokens: readonly Token[];
  readonly declarations: readonly Declaration[];
}

export function contractOf({ signature, requires, ensures }: Declaration): Token[] {
  return [...signature, ...requires.flat(), ...ensures.flat()];
}

/** Normalises a name across languages: `verify_signature` equals `Crypto.VerifySignature`. */
export function plainName(name: string): string {
  const last = name.split(/\.|::/).at(-1) ?? name;
  return last.replace(/[_«»]/g, '').toLowerCase();
}

/** The functions and definitions that give a contract its meaning. The search does not enter those in `stopAt`. */
export function definitionsBehind(
  declaration: Declaration,
  all: readonly Declaration[],
  stopAt: readonly string[],
): Declaration[] {
  const definitions = all.filter((other) => other !== declaration && ['function', 'definition'].includes(other.kind));
  const reached = new Set<Declaration>();
  const pending: (readonly Token[])[] = [contractOf(declaration)];
  for (const tokens of pending) {
    const words = new Set(tokens.map(({ text }) => text));
    for (const definition of definitions) {
      if (reached.has(definition) || !words.has(definition.name.split('.').at(-1) ?? '')) continue;
      reached.add(definition);
      if (!stopAt.includes(plainName(definition.name))) pending.push(definition.tokens);
    }
  }
  return [...reached];
}
