import * as z from 'zod';
import { parseJson } from '../../../base/json.js';
import { type ProverReport, proofError } from '../report.js';

const Output = z.object({
  'verification-results': z.object({
    success: z.boolean().optional(),
    verified: z.int().min(0).optional(),
    errors: z.int().min(0).optional(),
    'encountered-error': z.boolean().optional(),
    'encountered-vir-error': z.boolean().optional(),
  }),
});

const DIAGNOSTIC = /^error(?:\[\w+\])?: (.+)\n +--> (.+):(\d+):\d+$/gm;

/** Reads `--output-json`, and rustc's diagnostics on stderr. `success` is absent unless the whole crate was verified. */
export function readVerusOutput(stdout: string, stderr: string): ProverReport | undefined {
  const results = parseJson(Output, stdout)?.['verification-results'];
  const errors = [...stderr.matchAll(DIAGNOSTIC)].map(([, message = '', file = '', line]) =>
    proofError(message, file.replace(/^\.\//, ''), Number(line)),
  );
  if (!results && errors.length === 0) return undefined;
  const broke = results?.['encountered-error'] || results?.['encountered-vir-error'];
  const succeeded = results?.success === true && results.errors === 0 && !broke;
  if (!succeeded && errors.length === 0) errors.push(proofError('Verus did not verify the whole file'));
  return { verified: results?.verified ?? 0, errors, trusted: [] };
}
