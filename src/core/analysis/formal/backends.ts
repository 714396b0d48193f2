import type { FormalBackend } from '../../schema/values/settings.js';

interface BackendFacts {
  readonly title: string;
  readonly extension: string;
  readonly installHint: string;
}

export const BACKENDS: Readonly<Record<FormalBackend, BackendFacts>> = {
  dafny: { title: 'Dafny', extension: '.dfy', installHint: 'install Dafny and Z3 (`apt-get install dafny z3`)' },
  verus: { title: 'Verus', extension: '.rs', installHint: 'put a release of Verus on the PATH' },
  lean: { title: 'Lean', extension: '.lean', installHint: 'install Lean 4 with elan' },
};

/** Whether the prover has something to check in the file. Verus skips Rust that is outside its macro. */
export function isForProver(backend: FormalBackend, path: string, text: string): boolean {
  return path.endsWith(BACKENDS[backend].extension) && (backend !== 'verus' || /\bverus\s*!/.test(text));
}
