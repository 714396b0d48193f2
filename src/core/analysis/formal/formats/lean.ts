import * as z from 'zod';
import { parseJson } from '../../../base/json.js';
import { head } from '../../../base/text.js';
import type { Finding } from '../../../schema/values/check-result.js';
import type { ProofFile } from '../declaration.js';
import { type ProverReport, proofError } from '../report.js';

const SHOWN_MESSAGE_CHARS = 600;

const Message = z.object({ severity: z.string(), data: z.string(), pos: z.object({ line: z.int().min(0) }) });
const Theorems = z.array(z.object({ name: z.string(), axioms: z.array(z.string()) }));

/** The errors in the output of `lean --json`. */
export function readLeanErrors(file: string, stdout: string): Finding[] {
  const messages = stdout.split('\n').flatMap((line) => parseJson(Message, line) ?? []);
  return messages
    .filter(({ severity }) => severity === 'error')
    .map(({ data, pos }) => proofError(head(data.replace(/\s+/g, ' '), SHOWN_MESSAGE_CHARS), file, pos.line));
}

/**
 * Reads what the axiom check printed. Lean exits with 0 on `sorry`, on any axiom and on theorems after `#exit`, so each
 * theorem in the file must be in the compiled module and rest on allowed axioms alone.
 */
export function readLeanTheorems(
  { path, declarations }: ProofFile,
  stdout: string,
  allowedAxioms: readonly string[],
): ProverReport | undefined {
  const theorems = parseJson(Theorems, stdout);
  if (!theorems) return undefined;
  const written = declarations.filter(({ kind }) => kind === 'lemma');
  const bare = (name: string): string => `.${name.replace(/^_root_\.|[«»]/g, '')}`;
  const errors = written.flatMap(({ name, line }): Finding[] => {
    const compiled = theorems.filter((theorem) => bare(theorem.name).endsWith(bare(name)));
    if (compiled.length === 0) return [proofError(`Lean never checked \`${name}\``, path, line)];
    const forbidden = new Set(compiled.flatMap(({ axioms }) => axioms.filter((one) => !allowedAxioms.includes(one))));
    const message = `\`${name}\` depends on ${[...forbidden].join(', ')}, which formal.allowedAxioms does not allow`;
    return forbidden.size > 0 ? [{ ...proofError(message, path, line), rule: 'forbidden-axiom' }] : [];
  });
  return { verified: written.length - errors.length, errors, trusted: [] };
}
