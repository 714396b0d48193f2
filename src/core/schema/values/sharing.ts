// What checks and agents that run side by side may share: ports, which can be seen, and databases or files, which cannot.
import * as z from 'zod';
import { Count } from '../../base/primitives.js';

const Ports = z.array(Count);

const Listener = z.strictObject({
  port: Count,
  /** In the range from which the kernel picks for a program that asks for any port. */
  ephemeral: z.boolean(),
  /** Where the number is written: in the change and its checks, or elsewhere in the tree or the environment. */
  named: z.enum(['change', 'project']).optional(),
});
export type Listener = z.infer<typeof Listener>;

/** The ports that our programs listened on while a trial ran: its own, and those of other trials and of agents. */
export const Listeners = z.union([
  z.literal('unseen'),
  z.strictObject({ own: z.array(Listener), others: z.array(Listener) }),
]);
export type Listeners = z.infer<typeof Listeners>;

/** Why a trial's result was discarded, and what it must wait for. */
export const Alone = z.strictObject({
  /** No other check runs beside it. With this, no agent does either. */
  withoutAgents: z.boolean(),
  /** The ports on which it may have reached another program. */
  ports: Ports,
  failed: z.boolean(),
});
export type Alone = z.infer<typeof Alone>;

/** What a run has learnt from the trials that counted. */
export const Sharing = z.strictObject({
  /** Why trees are now checked one at a time. */
  serial: z.string().optional(),
  /** The suite has failed and then passed on one tree, perhaps because another copy of it was running. */
  flaked: z.literal(true).optional(),
  /** The latest ports outside the ephemeral range that a trial listened on. */
  chosen: Ports,
  /** The ephemeral ports that every run of the suite listened on. Absent until it has run. */
  recurring: Ports.optional(),
  /** Ports that other programs held, and that the suite did not use when it ran alone. */
  unused: Ports,
});
export type Sharing = z.infer<typeof Sharing>;
