import type { Readable, Writable } from 'node:stream';

export interface Launch {
  /** Never given to a shell. */
  readonly argv: readonly string[];
  readonly cwd: string;
  /** Added to the environment of the effect. */
  readonly env?: Readonly<Record<string, string>>;
  /** A folder to put at the front of each of these search paths, such as PATH. */
  readonly searchFirst?: Readonly<Record<string, string>>;
  readonly timeoutSeconds?: number;
  /** Written to stdin, which is then closed. */
  readonly input?: string;
  /** Sends stdout to this file instead of the log, for a program whose stdout is a report. */
  readonly stdoutFile?: string;
  /** Set for a program that has a sandbox of its own. */
  readonly unconfined?: boolean;
}

export interface Exit {
  /** 124 after a timeout, 127 for a missing program, 128 + n after signal n. Only 0 is success. */
  readonly code: number;
  readonly signal?: string;
  readonly timedOut: boolean;
  /** The program could not be started at all. */
  readonly missing: boolean;
  /** A temporary file with stderr, and with stdout unless that went elsewhere. */
  readonly logFile: string;
}

/** A running program with open stdin and stdout. Its stderr goes to the log. */
export interface Child {
  readonly stdin: Writable;
  readonly stdout: Readable;
  readonly logFile: string;
  /** Resolves once the program and all that it started have ended. Rejects if the effect is cancelled. */
  readonly exited: Promise<Exit>;
  stop(): void;
}

/** Starts the programs of one effect. None outlives it, and cancelling the effect rejects what is under way. */
export interface Processes {
  run(launch: Launch): Promise<Exit>;
  /** Without `input`, stdin stays open. */
  start(launch: Launch): Promise<Child>;
}

/** How the program ended, as a phrase that follows its name. */
export function endingOf({ missing, timedOut, signal, code }: Exit): string {
  if (missing) return 'was not found';
  if (timedOut) return 'timed out';
  return signal ? `was killed by ${signal}` : `exited with code ${code}`;
}
