import { head, listSome, tail } from '../../base/text.js';
import type { AgentFailure } from '../../schema/values/agent-outcome.js';
import { causeOf } from './agent-errors.js';
import { type Calendar, resetTime } from './reset-time.js';
import type { AgentError, Transcript } from './transcript.js';

/** The hints to show for one agent program. Each is a complete instruction. */
export interface Advice {
  readonly name: string;
  readonly install: string;
  readonly login: string;
  readonly allow: string;
}

/** How the program's process ended. */
export interface Ending {
  readonly code: number;
  readonly signal?: string;
  readonly missing: boolean;
  /** The limit that it ran into, if any. */
  readonly overran?: { readonly kind: 'timeout' | 'idle'; readonly seconds: number };
  /** It was ended for lack of budget, or stopped at the share that it was given. */
  readonly overspent?: boolean;
  /** The end of its stderr. */
  readonly stderr: string;
}

export interface Circumstances {
  readonly advice: Advice;
  readonly mode: 'build' | 'read-only';
  readonly calendar: Calendar;
}

const MESSAGE_CHARS = 600;
const REFUSED_ARGUMENT = /(?:unknown|unexpected|invalid) (?:option|argument|value).{0,200}/i;

/** Why a turn failed, or nothing if it did not. A result counts however the process ended afterwards. */
export function failureOf(transcript: Transcript, ending: Ending, given: Circumstances): AgentFailure | undefined {
  const { name, install } = given.advice;
  if (transcript.phase === 'finished') return denial(transcript, given);
  if (ending.missing) return { kind: 'unavailable', message: `${name} could not be started`, hint: install };

  const { trouble } = transcript;
  const ofTheService = trouble && serviceFailure(trouble, transcript, given);
  if (ofTheService) return ofTheService;
  if (ending.overspent) return { kind: 'budget', message: `${name} has used its share of the budget` };
  if (trouble && transcript.phase === 'failed') {
    return denial(transcript, given) ?? { kind: 'crashed', message: `${name} failed: ${brief(trouble)}` };
  }
  if (ending.overran) return overrun(name, ending.overran);

  const stderr = tail(ending.stderr.trim(), MESSAGE_CHARS);
  const how = ending.signal ? `was ended by ${ending.signal}` : `exited with code ${ending.code}`;
  const said = stderr === '' ? '' : `: ${stderr}`;
  if (transcript.phase === 'working' || ending.signal) {
    return { kind: 'crashed', message: `${name} ${how} before it gave a result${said}` };
  }
  // No tool has run yet, so stderr is the program's own. A refused option may be followed by pages of help.
  const hint = `check the agent's \`command\` and \`args\`, and that ${name} is up to date`;
  const refusal = REFUSED_ARGUMENT.exec(ending.stderr)?.[0];
  if (refusal) return { kind: 'unavailable', message: `${name} refused its arguments: ${refusal}`, hint };
  const atStart = serviceFailure({ message: stderr }, transcript, given);
  return atStart ?? { kind: 'unavailable', message: `${name} ${how} before it began${said}`, hint };
}

function serviceFailure(trouble: AgentError, transcript: Transcript, given: Circumstances): AgentFailure | undefined {
  const { name, login } = given.advice;
  const said = brief(trouble);
  switch (causeOf(trouble)) {
    case 'login':
      return { kind: 'credentials', message: `${name} has no valid credentials: ${said}`, hint: login };
    case 'billing':
      return { kind: 'credentials', message: `${name} is out of credit: ${said}`, hint: 'add credit to its account' };
    case 'limit': {
      const resetsAt = resetTime(trouble, transcript.resetsAt, given.calendar);
      return { kind: 'limit', message: `${name} has to wait: ${said}`, ...(resetsAt ? { resetsAt } : {}) };
    }
    case 'model': {
      const hint = "check the agent's `model` in the config, and `models` in the DAG";
      return { kind: 'unavailable', message: `${name} cannot use its model: ${said}`, hint };
    }
    case 'network': {
      const hint = 'check the network, and any proxy or base URL that it is given';
      return { kind: 'unavailable', message: `${name} cannot reach its service: ${said}`, hint };
    }
    case 'other':
      return undefined;
  }
}

/** Programs exit with 0 after a denied permission. That is a failure only if it kept the agent from doing the work. */
function denial({ denied, edited, answer }: Transcript, { advice, mode }: Circumstances): AgentFailure | undefined {
  const didTheWork = mode === 'build' ? edited : answer.trim() !== '';
  if (denied.length === 0 || didTheWork) return undefined;
  const refused = [...new Set(denied)].map((call) => head(call, 120));
  return { kind: 'denied', message: `${advice.name} was denied permission: ${listSome(refused)}`, hint: advice.allow };
}

function overrun(name: string, { kind, seconds }: NonNullable<Ending['overran']>): AgentFailure {
  if (kind === 'idle') {
    return { kind, message: `${name} printed nothing for ${seconds} s`, hint: "raise the agent's `idleSeconds`" };
  }
  return { kind, message: `${name} did not finish in ${seconds} s`, hint: "raise the agent's `timeoutSeconds`" };
}

function brief({ message }: AgentError): string {
  return head(message.trim(), MESSAGE_CHARS);
}
