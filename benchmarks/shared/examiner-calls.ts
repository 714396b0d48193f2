import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { LimitFunction } from 'p-limit';

const POLL_MS = 250;

/** Runs the examiner, and marks the steps of each call with files. It holds the answer until `resume` appears. */
const WRAPPER = `call=$(mktemp -d "$1/XXXXXX")
shift
cat >"$call/prompt"
: >"$call/asked"
"$@" <"$call/prompt" >"$call/answer"
status=$?
: >"$call/answered"
until [ -e "$call/resume" ]; do sleep 1; done
cat "$call/answer"
exit $status
`;

/** The argv that runs `examiner` and records its calls under `root`. */
export function recordedExaminer(root: string, examiner: readonly string[]): string[] {
  mkdirSync(join(root, 'calls'));
  writeFileSync(join(root, 'examine.sh'), WRAPPER);
  return ['sh', join(root, 'examine.sh'), join(root, 'calls'), ...examiner];
}

/** The size of each call's prompt, in bytes. */
export function promptSizes(root: string): number[] {
  return callsWith(root, 'asked').map((call) => statSync(join(call, 'prompt')).size);
}

/** Runs `work` while holding one of the `cpu` slots, which it gives up whenever its examiner is being waited for. */
export async function sharingCpu<T>(cpu: LimitFunction, root: string, work: () => Promise<T>): Promise<T> {
  let running: Promise<T> | undefined;
  let isOver = false;
  const seen = new Set<string>();

  async function until(find: () => string | undefined): Promise<string | undefined> {
    while (!isOver && !find()) await setTimeout(POLL_MS);
    return find();
  }
  const nextCall = () => until(() => callsWith(root, 'asked').find((call) => !seen.has(call)));
  const markOver = (): void => {
    isOver = true;
  };

  let call = await cpu(() => {
    running = work();
    running.then(markOver, markOver);
    return nextCall();
  });
  while (call) {
    const current = call;
    seen.add(current);
    // A call that timed out is never answered, and a newer one takes its place.
    await until(() =>
      callsWith(root, 'asked').find((other) => (other === current ? has(other, 'answered') : !seen.has(other))),
    );
    call = await cpu(() => {
      writeFileSync(join(current, 'resume'), '');
      return nextCall();
    });
  }
  return running as Promise<T>;
}

function has(call: string, mark: string): boolean {
  return existsSync(join(call, mark));
}

function callsWith(root: string, mark: string): string[] {
  const folder = join(root, 'calls');
  const calls = existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
  return calls.filter((call) => has(call, mark));
}
