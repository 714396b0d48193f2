import { failureSignature } from '../../../../core/lifecycle/attempts/signature.js';
import { gaveNoVerdict } from '../../../../core/schema/values/base-failures.js';
import type { CheckOf } from '../../../../core/schema/values/check-definition.js';
import type { CheckResult } from '../../../../core/schema/values/check-result.js';
import { shownOutput } from '../../../store/workspaces/command-result.js';
import { SetupFailed } from '../../../store/workspaces/setup-failed.js';
import type { CheckContext } from './context.js';

/** Learns something from the base. One that cannot be set up says nothing about a failure of the work. */
function fromBase<T>(learning: Promise<T>): Promise<T | undefined> {
  return learning.catch((error: unknown) => {
    if (error instanceof SetupFailed) return undefined;
    throw error;
  });
}

type Compared = Pick<CheckOf<'build'>, 'onBase' | 'moved'>;

/** What a gate gave on the trees that it is compared with. */
export interface OnBase<T> {
  readonly base?: T;
  /** Only if the gate fails on the moved base. */
  readonly moved?: { readonly from?: T; readonly to: T };
}

export async function runsOnBase<T extends Pick<CheckResult, 'exitCode'>>(
  { onBase, moved }: Compared,
  run: (tree: string) => Promise<T>,
): Promise<OnBase<T>> {
  const base = onBase === undefined ? undefined : await fromBase(run(onBase));
  const to = moved && (await fromBase(run(moved.to)));
  if (!moved || !to?.exitCode) return { base };
  return { base, moved: { from: moved.from === onBase ? base : await fromBase(run(moved.from)), to } };
}

/** Those of the runs that failed. A failure that the base had before it moved may since have been mended by the run. */
export function failedRuns<T extends Pick<CheckResult, 'exitCode'>>({ base, moved }: OnBase<T>): T[] {
  return [base, moved?.from?.exitCode ? undefined : moved?.to].filter((run): run is T => Boolean(run?.exitCode));
}

type Ending = Pick<CheckResult, 'exitCode' | 'log'>;

/** Whether the gate failed just as it did in one of these runs. */
export async function failsAsOneOf(context: CheckContext, one: Ending, others: readonly Ending[]): Promise<boolean> {
  return (await Promise.all(others.map((other) => failAlike(context, one, other)))).includes(true);
}

/** Whether two runs of one command failed in the same way. How far each got before a timeout does not count. */
async function failAlike({ blobs }: CheckContext, one: Ending, other: Ending): Promise<boolean> {
  if (one.exitCode !== other.exitCode) return false;
  if (gaveNoVerdict(one)) return true;
  const [first, second] = await Promise.all(
    [one, other].map(async ({ log }) => failureSignature('', log ? await shownOutput(blobs, log) : '')),
  );
  return first === second;
}
