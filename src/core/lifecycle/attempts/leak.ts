import { describeSecret } from '../../base/secrets/secrets.js';
import { listSome } from '../../base/text.js';
import type { Failure } from '../../schema/events/attempts.js';
import type { Leak } from '../../schema/values/agent-outcome.js';
import { failure } from './failure.js';

const ADVICE =
  'The changes to those files were left out, and all other work is kept. Make them again without the secret: read it ' +
  'from the environment when it is needed, generate a test key when the test runs, and have git ignore a file that ' +
  'must hold one.';

/** It is a failure and never a finding, so no waiver or ruling can cover it. */
export function leakFailure(leaks: readonly Leak[] | undefined): Failure | undefined {
  if (!leaks?.length) return undefined;
  const places = leaks.map(({ file, name }) => `${file} holds ${describeSecret(name)}`);
  const details = places.length > 3 ? [...places, ''] : [];
  return failure('secret', listSome(places, 3), [...details, ADVICE].join('\n'));
}
