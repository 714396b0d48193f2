import type { MutationToolName } from '../../../../core/analysis/mutation/tools.js';
import { cargoMutants } from './cargo-mutants.js';
import { gremlins } from './gremlins.js';
import { infection } from './infection.js';
import type { Mutator } from './mutator.js';
import { mutmut } from './mutmut.js';
import { stryker } from './stryker.js';

export const MUTATORS: Readonly<Record<MutationToolName, Mutator>> = {
  stryker,
  mutmut,
  'cargo-mutants': cargoMutants,
  infection,
  gremlins,
};
