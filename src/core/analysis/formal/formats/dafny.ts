import type { Finding } from '../../../schema/values/check-result.js';
import { type DafnyReport, proofError } from '../report.js';

// The solver's own messages ("Prover error: … unknown parameter") have no file position, and are ignored.
const DIAGNOSTIC =
  /^(\S.*?)\((\d+),-?\d+\): (Error|Warning|Related location|Verification|Timed out)(?: BP\d+)?:? ?(.*)$/;
const SUMMARY = /^Dafny program verifier finished with (\d+) (?:assertions )?verified, (\d+) errors?(.*)$/;

/** Reads the text output, which Dafny 2 and 4 share. `undefined` if it neither finished nor said why not. */
export function readDafnyOutput(output: string): DafnyReport | undefined {
  const lines = output.split(/\r?\n/);
  const errors: Finding[] = [];
  const trusted: Finding[] = [];
  for (const text of lines) {
    const [, path, number, kind, message = ''] = DIAGNOSTIC.exec(text) ?? [];
    if (!path) continue;
    const [file, line] = [path.replace(/^\.\//, ''), Number(number)];
    // Dafny 4 reports this at the first line of the file, as if the proof were at fault.
    if (message.startsWith('Z3 is not found')) return undefined;
    const last = errors.at(-1);
    if (kind === 'Related location') {
      if (last) last.message += ` (see line ${line}${message && `: ${message}`})`;
    } else if (kind !== 'Warning') {
      errors.push(proofError(kind === 'Error' ? message : `${kind} ${message}`, file, line));
    } else if (/(?:loop|statement) has no body/.test(message)) {
      const told = 'a loop or `forall` without a body is assumed, not proved. Write its body';
      trusted.push({ ...proofError(told, file, line), rule: 'assume' });
    }
  }

  const [summary, verified, failed, undecided] = lines.map((line) => SUMMARY.exec(line)).findLast(Boolean) ?? [];
  if (!summary) return errors.length > 0 ? { verified: 0, errors, trusted, decided: false } : undefined;
  const isClean = Number(failed) === 0 && !undecided;
  if (!isClean && errors.length === 0) errors.push(proofError(summary));
  return { verified: Number(verified), errors, trusted, decided: !undecided };
}
