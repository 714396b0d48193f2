import * as z from 'zod';
import { Rev } from '../../base/primitives.js';
import { RefusalCode } from '../../base/refusal.js';
import { RunKind, RunOptions, Scope } from '../values/scope.js';
import { Budget } from '../values/settings.js';

export const RunId = z.string().regex(/^[0-9a-z][0-9a-z-]*$/);

/** A fault of the environment. */
export const Halt = z.strictObject({ code: RefusalCode, message: z.string(), hint: z.string() });
export type Halt = z.infer<typeof Halt>;

/** How the project words the subjects of its commits, as its log shows. */
export const CommitStyle = z.strictObject({ form: z.enum(['conventional', 'plain']), capitalised: z.boolean() });
export type CommitStyle = z.infer<typeof CommitStyle>;

export const RunStart = z.strictObject({
  id: RunId,
  kind: RunKind,
  scope: Scope,
  options: RunOptions,
  base: Rev,
  /** The ref of the branch that an unattended run began on, if it began on one. */
  upstream: z.string().optional(),
  /** The project's folder in the repository: empty, or ending in a slash. */
  prefix: z.string(),
  commitStyle: CommitStyle.optional(),
  /** Who the landed commits are by. */
  author: z.strictObject({ name: z.string(), email: z.string() }),
});

export const runEvents = {
  'run.started': RunStart,
  'run.resumed': z.strictObject({ options: RunOptions }),
  'run.halted': Halt,
  'run.cancelled': z.strictObject({ reason: z.string().optional() }),
  'run.finished': z.strictObject({ status: z.enum(['DONE', 'FAILED']), reason: z.string() }),
  /** The lines before this one are the parent's. */
  'run.forked': z.strictObject({ id: RunId, parent: RunId }),
  'scope.amended': z.strictObject({ scope: Scope, reason: z.string().optional() }),
  'budget.changed': z.strictObject({ budget: Budget }),
};
