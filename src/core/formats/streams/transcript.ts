/** Tokens, cached ones included, and dollars if the program counts them. */
export interface Tally {
  readonly input: number;
  readonly output: number;
  /** The parts of `input` that were read from a cache, and written to one. */
  readonly cached?: number;
  readonly written?: number;
  readonly usd?: number;
}

/** An error as a program reports it, before it is classified. */
export interface AgentError {
  readonly message: string;
  /** The HTTP status of the model's service. */
  readonly status?: number;
  readonly retryInMs?: number;
}

/** What a program's events have said so far about one turn, in the same terms for every program. */
export interface Transcript {
  /** Only a program's own final event makes it `finished`. */
  readonly phase: 'starting' | 'working' | 'finished' | 'failed';
  readonly sessionId?: string;
  readonly answer: string;
  readonly activity?: string;
  /** The model has replied at least once, so the turn was not free. */
  readonly replied: boolean;
  readonly edited: boolean;
  /** What the agent asked to do and was refused. */
  readonly denied: readonly string[];
  /** Why it failed or, while it is working, why it is retrying. */
  readonly trouble?: AgentError;
  /** Since the model last replied. */
  readonly retries: number;
  /** It is still retrying, but cannot succeed, and should be ended now. */
  readonly givenUp?: boolean;
  /** When the usage limit that was reached ends, if an event said so. */
  readonly resetsAt?: number;
  /** The program's running totals for the whole conversation, earlier turns included. */
  readonly totals?: Partial<Tally>;
  /** This program's totals begin again with every turn. */
  readonly countsEachTurn?: boolean;
  /** As the program names it. */
  readonly model?: string;
  /** It stopped at the limit in dollars that it was given. */
  readonly atLimit?: boolean;
  /** How many tool calls have ended, for a program whose requests have no ids. */
  readonly toolResults?: number;
  /** What each request of this turn used, by its id. It is used where there are no totals. */
  readonly requests: Readonly<Record<string, Tally>>;
}

/** Takes any JSON value. An event that it does not know changes nothing. */
export type Reader = (transcript: Transcript, event: unknown) => Transcript;

export const EMPTY_TRANSCRIPT: Transcript = {
  phase: 'starting',
  answer: '',
  replied: false,
  edited: false,
  denied: [],
  retries: 0,
  requests: {},
};

export function isOver({ phase }: Transcript): boolean {
  return phase === 'finished' || phase === 'failed';
}

/** The model has answered, so any retry has succeeded. */
export function withReply(transcript: Transcript, activity: string | undefined): Transcript {
  return {
    ...transcript,
    phase: 'working',
    replied: true,
    trouble: undefined,
    retries: 0,
    activity: activity ?? transcript.activity,
  };
}

export function withFailure(transcript: Transcript, trouble: AgentError): Transcript {
  return { ...transcript, phase: 'failed', trouble };
}
