import type { Toolchain } from '../../src/core/schema/values/toolchain.js';
import { counterexampleCheck } from '../../src/effects/executors/checks/kinds/counterexample.js';
import { objectionCheck } from '../../src/effects/executors/checks/kinds/objection.js';
import { withChecks } from './checks.js';
import type { Project } from './project.js';

export const TASK = 'Make `add` give the sum of two numbers.';
const QUOTED = 'give the sum';

interface Options {
  requirement?: string;
  timeoutSeconds?: number;
  disputed?: true;
}

/** Puts a test file forward against the project's HEAD. The base is the first commit. */
export function object(
  project: Project,
  toolchain: Partial<Toolchain>,
  path: string,
  text: string,
  options: Options = {},
) {
  const { requirement = QUOTED, timeoutSeconds } = options;
  const base = project.git('rev-parse', `${project.git('rev-list', '--max-parents=0', 'HEAD')}^{tree}`);
  return withChecks(
    project,
    toolchain,
    async (context) => {
      const file = { path, blob: await context.blobs.put(text) };
      return objectionCheck({ kind: 'objection', base, quotable: { text: TASK }, requirement, file }, context);
    },
    { inPlace: true, timeoutSeconds },
  );
}

/** Runs a confirmed counterexample on the project's HEAD. */
export function stand(
  project: Project,
  toolchain: Partial<Toolchain>,
  path: string,
  text: string,
  options: Options = {},
) {
  return withChecks(
    project,
    toolchain,
    async (context) => {
      const file = { path, blob: await context.blobs.put(text) };
      const { disputed } = options;
      return counterexampleCheck({ kind: 'counterexample', file, requirement: QUOTED, disputed }, context);
    },
    { inPlace: true },
  );
}
