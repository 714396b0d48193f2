import type { FormalBackend } from '../../schema/values/settings.js';
import type { ProofFile } from './declaration.js';
import { DAFNY, outlineBraces, VERUS } from './outline-braces.js';
import { outlineLean } from './outline-lean.js';
import { tokenize } from './tokens.js';

/** Finds the declarations and their contracts. Whether the file is well formed is for the prover to say. */
export function outline(backend: FormalBackend, path: string, text: string): ProofFile {
  const tokens = tokenize(backend, text);
  const declarations =
    backend === 'lean' ? outlineLean(tokens, text) : outlineBraces(tokens, backend === 'dafny' ? DAFNY : VERUS);
  return { path, text, tokens, declarations };
}
