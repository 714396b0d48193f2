import type { FormalBackend } from '../../../../core/schema/values/settings.js';
import { dafny } from './dafny.js';
import { lean } from './lean.js';
import type { Prover } from './prover.js';
import { verus } from './verus.js';

export const PROVERS: Readonly<Record<FormalBackend, Prover>> = { dafny, verus, lean };
