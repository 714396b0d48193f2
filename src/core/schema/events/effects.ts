import * as z from 'zod';
import { BlobId, Count, Json, Rev, Usage } from '../../base/primitives.js';
import { AgentOutcome, Session } from '../values/agent-outcome.js';
import { Alone } from '../values/sharing.js';

/**
 * Text, or a blob to be read as text: its first `head` or last `tail` characters, in a code fence if `fenced`. With
 * `asFile`, the prompt has only the path of a file that holds it.
 */
export const PromptPart = z.union([
  z.string(),
  z.strictObject({
    blob: BlobId,
    head: Count.optional(),
    tail: Count.optional(),
    fenced: z.literal(true).optional(),
    asFile: z.literal(true).optional(),
  }),
]);
export type PromptPart = z.infer<typeof PromptPart>;

const call = {
  /** The edits of a `scratch` call are thrown away. */
  mode: z.enum(['build', 'scratch', 'read-only']),
  /** The build runs before the call, which may then write anything but the source. */
  built: z.literal(true).optional(),
  /** A name in the config's `agents`. Absent: the run's agent, whichever that is when the call starts. */
  agent: z.string().optional(),
  model: z.string().optional(),
  base: Rev,
  /** What the worktree holds at first. */
  from: Rev,
  /** Keeps calls with equal prompts apart in the cache. */
  sample: Count,
  /** A JSON Schema for the answer. */
  schema: Json.optional(),
};

const forTask = { ...call, task: z.string(), attempt: Count };
/** `name` tells the workflow that asked which of its questions this is. */
const forWorkflow = { ...call, task: z.never().optional(), name: z.string(), prompt: z.array(PromptPart) };

/** The role says who handles the answer. The prompts of a builder and a planner follow from the state. */
export const AgentRequest = z.discriminatedUnion('role', [
  z.strictObject({ role: z.literal('builder'), ...forTask, candidate: Count }),
  z.strictObject({ role: z.literal('planner'), ...forTask }),
  z.strictObject({ role: z.literal('examiner'), ...forTask, prompt: z.array(PromptPart), doubts: Count }),
  z.strictObject({ role: z.enum(['plan', 'forge', 'council', 'validator', 'lens']), ...forWorkflow }),
]);
export type AgentRequest = z.infer<typeof AgentRequest>;
export type AgentRole = AgentRequest['role'];
export type AgentRequestOf<Role extends AgentRole> = AgentRequest & { role: Role };

/** The most that one call may use. */
export const Share = z.strictObject({ usd: z.number().positive().optional(), tokens: Count.optional() });
export type Share = z.infer<typeof Share>;

/** A builder's partial work, kept when it had to stop through no fault of its own. It continues from there. */
export const Kept = z.strictObject({ rev: Rev, session: Session.optional() });
export type Kept = z.infer<typeof Kept>;

/** The `seq` of the event that requested it. */
const effect = Count;
const task = z.string().optional();

export const effectEvents = {
  'effect.claimed': z.strictObject({
    effect,
    task,
    epoch: z.int().min(1),
    owner: z.string(),
    share: Share.optional(),
    /** The fallback that makes the call, because the agent that was asked for is at a limit. */
    standIn: z.string().optional(),
  }),
  /** It stays requested, and may be claimed again from `until` on. */
  'effect.deferred': z.strictObject({
    effect,
    task,
    until: Count,
    reason: z.string(),
    /** An agent that has a fallback, or is one, is at a limit. */
    limited: z.strictObject({ agent: z.string(), until: Count }).optional(),
    alone: Alone.optional(),
    usage: Usage.optional(),
    kept: Kept.optional(),
  }),
  'effect.withdrawn': z.strictObject({ effect, task }),
  'agent.requested': AgentRequest,
  /** All that a call under way has used so far. `origin` is the epoch that began the call, if an earlier one did. */
  'agent.spent': z.strictObject({ effect, task, usage: Usage, origin: z.int().min(1).optional() }),
  'agent.finished': z.strictObject({ effect, task, outcome: AgentOutcome, worker: z.string().optional() }),
};
