import { isRefusal, type Refusal, type RefusalCode, refuse } from '../../core/base/refusal.js';
import type { Halt } from '../../core/schema/events/runs.js';
import { errorCode } from './files.js';

/** Carries a refusal up to the CLI, which prints it without a stack trace. */
export class Refused extends Error {
  readonly refusal: Refusal;

  constructor(code: RefusalCode, message: string, hint: string) {
    super(message);
    this.name = 'Refused';
    this.refusal = refuse(code, message, hint);
  }
}

export function unlessRefused<T>(value: T | Refusal): T {
  if (isRefusal(value)) throw new Refused(value.refused, value.message, value.hint);
  return value;
}

export function refusedFor({ code, message, hint }: Halt): Refused {
  return new Refused(code, message, hint);
}

const SYSTEM_HINTS: Readonly<Record<string, string>> = {
  ENOSPC: 'the disk is full: free some space (`alembic clean` helps), then try again',
  EDQUOT: 'the disk quota is used up: free some space (`alembic clean` helps), then try again',
  EFBIG: 'a file has reached the size limit of this process or disk: raise it, then try again',
  EROFS: 'the folder is read-only: make it writable, then try again',
  EACCES: 'check the permissions of that path, then try again',
  EPERM: 'check the permissions of that path, then try again',
};

/** Converts any error to a message and a hint. One that is neither a refusal nor a system error is a bug in alembic. */
export function haltFrom(cause: unknown): Halt {
  const refusal = cause instanceof Refused ? cause.refusal : cause;
  if (isRefusal(refusal)) return { code: refusal.refused, message: refusal.message, hint: refusal.hint };
  const message = cause instanceof Error ? cause.message : String(cause);
  const code = errorCode(cause);
  if (code?.match(/^E[A-Z]+$/))
    return { code: 'environment', message, hint: SYSTEM_HINTS[code] ?? 'mend the cause, then try again' };
  const place = cause instanceof Error ? cause.stack?.match(/^\s+at (\S+)/m)?.[1] : undefined;
  const hint = 'this is a bug in alembic: please report it. The journal is intact, and the run can be resumed';
  return { code: 'environment', message: `internal error${place ? ` in ${place}` : ''}: ${message}`, hint };
}
