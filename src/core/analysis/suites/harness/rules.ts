import { patchedDependencies, redirectedTools } from './dependencies.js';
import type { HarnessRule } from './edit.js';
import { disarmedAssertions, rewrittenOutcomes } from './outcomes.js';
import { neuteredScripts } from './scripts.js';
import { relaxedPythonTypes, relaxedTypeScript, silencedFiles } from './strictness.js';

/** What can be told from the text of a change to the harness, without running anything. */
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
