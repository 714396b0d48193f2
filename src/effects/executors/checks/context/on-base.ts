import { failureSignature } from '../../../../core/lifecycle/attempts/signature.js';
import { gaveNoVerdict } from '../../../../core/schema/values/base-failures.js';
import type { CheckResult } from '../../../../core/schema/values/check-result.js';
import { shownOutput } from '../../../store/workspaces/command-result.js';
import { SetupFailed } from '../../../store/workspaces/setup-failed.js';
import type { CheckContext } from './context.js';
/** Learns something from the base. One that cannot be set up says nothing about a failure of the work. */
export function fromBase<T>(learning: Promise<T>): Promise<T | undefined> {
  return learning.catch((error: unknown) => {
    if (error instanceof SetupFailed) return undefined;
    throw error;
  });
}

type Ending = Pick<CheckResult, 'exitCode' | 'log'>;

/** Whether two runs of one command failed in the same way. How far each got before a timeout does not count. */
export async function failAlike({ blobs }: CheckContext, one: Ending, other: Ending): Promise<boolean> {
  if (one.exitCode !== other.exitCode) return false;
  if (gaveNoVerdict(one)) return true;
  const [first, second] = await Promise.all(
    [one, other].map(async ({ log }) => failureSignature('', log ? await shownOutput(blobs, log) : '')),
  );
  return first === second;
}
