import type { Transform } from 'node:stream';
import { parse } from 'ndjson';
import type { Session } from '../../../core/agents/outcome.js';
import type { Advice } from '../../../core/agents/streams/failure.js';
import { EMPTY_TRANSCRIPT, isOver, type Reader } from '../../../core/agents/streams/transcript.js';
import { LIMITS } from '../../../core/limits.js';
import type { Reply, Turn } from '../adapter.js';
import { type Exchange, promptFor, replyOf, reportChange } from './reply.js';
import { supervise } from './supervise.js';

/** A program that takes its prompt on stdin and prints one JSON event a line. */
export interface StreamingProgram {
  readonly advice: Advice;
  readonly read: Reader;
  argv(resumed: Session | undefined): readonly string[];
}

/** Resumes the turn's conversation, or starts a new one if the program cannot take it up. */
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
  const supervised = await supervise(turn, launch, async (line) => {
    for await (const event of line.stdout.pipe(eventParser())) {
      const before = transcript;
      transcript = program.read(before, event);
      reportChange(turn, before, transcript);
      if (isOver(transcript) !== isOver(before)) line.setDone(isOver(transcript));
      if (transcript.givenUp) line.stop();
    }
  });
  return { ...supervised, transcript, resumed };
}

/** Passes over lines that are not JSON, which are warnings, and lines too long to hold an answer. */
function eventParser(): Transform {
  const options = { strict: false, maxLength: 2 * LIMITS.answerBytes, skipOverflow: true };
  const parser = parse(options) as unknown as Transform & { mapper(line: string): unknown };
  // To a stream, the line `null` would mean its end.
  const parseLine = parser.mapper;
  parser.mapper = (line) => parseLine(line) ?? undefined;
  return parser;
}
