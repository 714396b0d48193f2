import { type AgentError, isOver, type Transcript, withFailure } from './transcript.js';

export type Cause = 'login' | 'billing' | 'limit' | 'model' | 'network' | 'other';

const STATUS_IN_TEXT = /\b(?:status(?:.?code)?|code|http|api error|rejected)\W{1,4}([45]\d\d)\b/i;
/** These come with any status, even 401 and 429, and waiting does not fix them. */
const NO_CREDIT = [
  /credit balance|insufficient.(?:quota|balance)|billing_error|out of credits/i,
  /org(?:anization)? is out of usage|your spend cap|with your ChatGPT plan, upgrade/i,
];

/** In the order in which they are tried, for programs that give no status. */
const WORDINGS: readonly (readonly [Cause, RegExp])[] = [
  ['billing', /quota exceeded\. check your plan/i],
  [
    'limit',
    /usage.limit|rate.?limit|hit your .{0,30}limit|(?:hour|daily|weekly) limit|too many requests|resource.exhausted/i,
  ],
  ['limit', /out of (?:extra )?usage|usage exceeded|reached (?:your|its) .{0,30}limit|quota/i],
  ['limit', /overloaded|high demand|(?:at|no) capacity|service unavailable/i],
  ['limit', /internal (?:server error|error has occurred|error encountered)/i],
  ['login', /unauthori[sz]ed|authenticat|api.?key|not logged in|(?:log|sign) ?in again|run \/login/i],
  ['login', /missing environment variable|token .{0,30}(?:expired|revoked|refreshed)/i],
  ['model', /model.{0,60}(?:not.found|not exist|not supported)|(?:unknown|invalid) model/i],
  ['network', /connection (?:error|refused|failed|reset)|unable to connect|error sending request|fetch failed/i],
  ['network', /ECONN|ENOTFOUND|EAI_AGAIN|ETIMEDOUT|stream disconnected|request timed out|waiting for network/i],
];

/** Only a program's error reports come here, never what a model or a tool wrote. */
export function causeOf({ message, status = Number(STATUS_IN_TEXT.exec(message)?.[1]) }: AgentError): Cause {
  if (status === 402 || NO_CREDIT.some((wording) => wording.test(message))) return 'billing';
  if (status === 401) return 'login';
  if (status === 408 || status === 429 || status >= 500) return 'limit';
  if (status === 404) return 'model';
  const worded = WORDINGS.find(([, wording]) => wording.test(message))?.[0];
  return worded ?? (status === 403 ? 'login' : 'other');
}

/** A delay this long comes from the service itself, not from the program's back-off. */
export const LONG_WAIT_MS = 60_000;
const SHORT_WAIT_MS = 3000;

export function whileRetrying(transcript: Transcript, trouble: AgentError): Transcript {
  if (isOver(transcript)) return transcript;
  const retrying = { ...transcript, trouble, retries: transcript.retries + 1 };
  if (isRetryHopeless(retrying, trouble)) return { ...withFailure(retrying, trouble), givenUp: true };
  return { ...retrying, activity: `retrying: ${trouble.message}` };
}

/**
 * Programs retry for minutes, even with a wrong key. That is allowed where it protects work in progress. Otherwise the
 * engine does the waiting, because its wait is journalled and survives a restart.
 */
function isRetryHopeless({ retries, replied }: Transcript, trouble: AgentError): boolean {
  const waitMs = trouble.retryInMs ?? 0;
  switch (causeOf(trouble)) {
    case 'login':
    case 'billing':
      // A program may renew an expired login after the first refusal.
      return retries >= 2;
    case 'limit':
      return replied ? waitMs >= LONG_WAIT_MS : retries >= 3 || waitMs >= SHORT_WAIT_MS;
    case 'network':
      // Codex would wait for ever.
      return !replied && retries >= 10;
    case 'model':
    case 'other':
      return false;
  }
}
