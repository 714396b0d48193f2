import type { Transform } from 'node:stream';
import { parse } from 'ndjson';
import { LIMITS } from '../../../../core/base/limits.js';
import type { Advice } from '../../../../core/formats/streams/failure.js';
import { EMPTY_TRANSCRIPT, isOver, type Reader } from '../../../../core/formats/streams/transcript.js';
import type { Session } from '../../../../core/schema/values/agent-outcome.js';
import type { Reply, Turn } from './adapter.js';
import { type Exchange, promptFor, replyOf, reportChange } from './reply.js';
import { type Connection, supervise } from './supervise.js';

const FOLLOW_MS = 200;

/** A program that takes its prompt on stdin and prints one JSON event a line. */
export interface StreamingProgram {
  readonly advice: Advice;
  readonly read: Reader;
  /** The start of the lines that are read, but too many to keep in the log. */
  readonly unlogged?: string;
  /** Returns the new events that the program has written somewhere other than stdout. */
  readonly follow?: () => (sessionId: string) => unknown[];
  argv(resumed: Session | undefined): readonly string[];
}

/** Resumes the turn's conversation, or starts a new one if the program cannot resume it. */
export async function streamTurn(turn: Turn, program: StreamingProgram): Promise<Reply> {
  const first = await exchange(turn, program, turn.session);
  const reply = replyOf(turn, program.advice, first);
  if (turn.session === undefined || !couldNotResume(first, reply)) return reply;

  turn.report('starting a new conversation');
  const afresh = replyOf(turn, program.advice, await exchange(turn, program, undefined));
  return { ...afresh, logFiles: [...reply.logFiles, ...afresh.logFiles] };
}

function couldNotResume({ transcript }: Exchange, { failure }: Reply): boolean {
  if (transcript.phase === 'starting') return failure?.kind === 'unavailable';
  return transcript.phase === 'failed' && !transcript.replied && failure?.kind === 'crashed';
}

async function exchange(turn: Turn, program: StreamingProgram, resumed: Session | undefined): Promise<Exchange> {
  let transcript = EMPTY_TRANSCRIPT;
  const launch = { argv: program.argv(resumed), input: promptFor(turn, resumed) };
  const take = (event: unknown): void => {
    const before = transcript;
    transcript = program.read(before, event);
    reportChange(turn, resumed, before, transcript);
  };
  const follow = program.follow?.();
  const catchUp = (): void => {
    if (follow && transcript.sessionId !== undefined) follow(transcript.sessionId).forEach(take);
  };
  const listen = async (line: Connection): Promise<void> => {
    for await (const event of line.stdout.pipe(eventParser())) {
      const wasOver = isOver(transcript);
      take(event);
      catchUp();
      if (isOver(transcript) !== wasOver) line.setDone(isOver(transcript));
      if (transcript.givenUp) line.stop();
    }
  };
  const timer = follow && setInterval(catchUp, FOLLOW_MS);
  const supervised = await supervise(turn, launch, listen, program.unlogged).finally(() => {
    clearInterval(timer);
    catchUp();
  });
  return { ...supervised, transcript, resumed };
}

/** Skips lines that are not JSON, which are warnings, and lines that are too long to be an answer. */
function eventParser(): Transform {
  const options = { strict: false, maxLength: 2 * LIMITS.answerBytes, skipOverflow: true };
  const parser = parse(options) as unknown as Transform & { mapper(line: string): unknown };
  // To a stream, the line `null` would mean its end.
  const parseLine = parser.mapper;
  parser.mapper = (line) => parseLine(line) ?? undefined;
  return parser;
}
