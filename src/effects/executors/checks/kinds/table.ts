import { emptyChangeResult } from '../../../../core/analysis/empty-change.js';
import type { CheckKind } from '../../../../core/schema/values/check-definition.js';
import type { Check } from '../context/context.js';
import { buildCheck } from './build.js';
import { lintCheck } from './lint.js';
import { proofCheck } from './proof.js';

/** A new check is a definition in the core, a file here and a line below. Each is loaded when it is first needed. */
export const CHECKS: { readonly [K in CheckKind]: () => Promise<Check<K>> } = {
  build: async () => buildCheck,
  test: async () => (await import('./test.js')).testCheck,
  lint: async () => lintCheck,
  proof: async () => proofCheck,
  review: async () => (await import('./review.js')).reviewCheck,
  baseline: async () => (await import('./baseline.js')).baselineCheck,
  'fail-to-pass': async () => (await import('./fail-to-pass.js')).failToPassCheck,
  'anti-tamper': async () => (await import('./anti-tamper.js')).antiTamperCheck,
  'large-files': async () => (await import('./large-files.js')).largeFilesCheck,
  'empty-change': async () => async () => emptyChangeResult(),
  'conflict-markers': async () => (await import('./conflict-markers.js')).conflictMarkersCheck,
  fit: async () => (await import('./fit.js')).fitCheck,
  'held-out': async () => (await import('./held-out.js')).heldOutCheck,
  instructions: async () => (await import('./instructions.js')).instructionsCheck,
  objection: async () => (await import('./objection.js')).objectionCheck,
  counterexample: async () => (await import('./counterexample.js')).counterexampleCheck,
  type: async () => (await import('./type.js')).typeCheck,
  mutation: async () => (await import('./mutation.js')).mutationCheck,
  formal: async () => (await import('./formal.js')).formalCheck,
};
