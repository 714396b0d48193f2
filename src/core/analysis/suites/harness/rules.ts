import { patchedDependencies, redirectedTools } from './dependencies.js';
import type { HarnessRule } from './edit.js';
import { disarmedAssertions, rewrittenOutcomes } from './outcomes.js';
import { neuteredScripts } from './scripts.js';
import { relaxedPythonTypes, relaxedTypeScript, silencedFiles } from './strictness.js';

/** Static rules for changes to the test harness. */
export const HARNESS_RULES: readonly HarnessRule[] = [
  neuteredScripts,
  rewrittenOutcomes,
  disarmedAssertions,
  patchedDependencies,
  redirectedTools,
  relaxedTypeScript,
  relaxedPythonTypes,
  silencedFiles,
];
