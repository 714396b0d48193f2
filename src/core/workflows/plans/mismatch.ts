import { diffLines } from 'diff';
import { stringify } from 'safe-stable-stringify';
import { type Refusal, refuse } from '../../base/refusal.js';
import { head } from '../../base/text.js';
import type { Call } from '../../schema/events/plans.js';
import { at } from './faults.js';

const SHOWN_CHARS = 4000;

/** A line break in a prompt starts a new line, so that the diff shows the line that changed. */
function listing(call: Call | undefined): string {
  if (!call) return '';
  const args = stringify(call.args, null, 2)?.replaceAll('\\n', '\\n\n') ?? '';
  return `h.${call.hook}(${args})\n`;
}

/** `made` is absent if the plan never made the call. */
export function mismatch(ordinal: number, recorded: Call, made: Call | undefined): Refusal {
  const changes = diffLines(listing(recorded), listing(made), { maxEditLength: 1000 }) ?? [];
  const lines = changes.flatMap(({ added, removed, value }) => {
    const all = value.trimEnd().split('\n');
    const shown = added || removed || all.length < 6 ? all : [...all.slice(0, 2), '…', ...all.slice(-2)];
    return shown.map((line) => `${added ? '+' : removed ? '-' : ' '} ${line}`);
  });
  const what = made ? 'the plan (+) did not repeat the journal (-)' : 'the plan did not make this call again';
  return refuse(
    'bad-input',
    `replay mismatch at call ${ordinal}: ${what}${at(made?.place ?? recorded.place)}\n${head(lines.join('\n'), SHOWN_CHARS)}`,
    'resume with the versions of Node and alembic that began the run, or start a new run, which reuses cached answers',
  );
}
