import type { CommandInput } from '../../schema/commands/table.js';
import { readStructured } from '../answer.js';
import type { AgentInput } from '../effect-input.js';
import type { RemoteInput } from './payload.js';
import type { AgentReply, Reply } from './protocol.js';

function flawInAnswer({ outcome, tree }: AgentReply, { mode, schema }: AgentInput): string | undefined {
  if (mode !== 'build' && tree !== undefined) return 'it holds edits, and none were asked for';
  if (outcome.failure) return undefined;
  if (mode === 'build' && tree === undefined) return 'it holds no work';
  const fits = schema === undefined || 'value' in readStructured(JSON.stringify(outcome.value) ?? '', schema);
  return fits ? undefined : 'its answer does not fit the schema';
}

/** Why a well-formed reply cannot be the answer to this input, as a clause. */
export function replyFault(reply: Reply, input: RemoteInput): string | undefined {
  if (reply.kind === 'agent' && input.kind === 'agent') return flawInAnswer(reply, input);
  if (reply.kind !== 'checks' || input.kind !== 'checks') return 'it answers another kind of effect';
  const isAsked = reply.runs.every(
    ({ check, kind }, index) =>
      input.checks[check]?.definition.kind === kind && check > (reply.runs[index - 1]?.check ?? -1),
  );
  return isAsked ? undefined : 'it holds results of checks that were not asked for';
}

/**
 * Whether the outcome ends the effect. After any other the effect stays pending, so that outcome is not worth
 * recovering.
 */
export function settlesEffect(input: CommandInput): boolean {
  if (input.type !== 'finishAgent') return input.type === 'finishChecks';
  const kind = input.data.outcome.failure?.kind;
  return kind !== 'limit' && kind !== 'budget' && kind !== 'credentials' && kind !== 'unavailable';
}
