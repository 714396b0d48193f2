import { patchedDependencies, redirectedTools } from './dependencies.js';
import type { HarnessRule } from './edit.js';
import { disabledAssertions, rewrittenOutcomes } from './outcomes.js';
import { disabledScripts } from './scripts.js';
import { relaxedPythonTypes, relaxedTypeScript, silencedFiles } from './strictness.js';

/** Static rules for changes to the test harness. */
export const HARNESS_RULES: readonly HarnessRule[] = [
  disabledScripts,
  rewrittenOutcomes,
  disabledAssertions,
  patchedDependencies,
  redirectedTools,
  relaxedTypeScript,
  relaxedPythonTypes,
  silencedFiles,
];
