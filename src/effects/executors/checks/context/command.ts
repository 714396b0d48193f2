import type { CheckResult } from '../../../../core/schema/values/check-result.js';
import { gateResult } from '../../../store/workspaces/command-result.js';
import type { Launch } from '../../../system/process/processes.js';
import type { CheckContext } from './context.js';

/** Runs a command in the subject's folder, within the gate timeout. */
export async function runGate(
  argv: readonly string[],
  context: CheckContext,
  launch: Partial<Omit<Launch, 'argv'>> = {},
): Promise<CheckResult> {
  const exit = await context.processes.run({
    argv,
    cwd: context.dir,
    timeoutSeconds: context.timeoutSeconds,
    ...launch,
  });
  return gateResult(argv, exit, context.blobs);
}
