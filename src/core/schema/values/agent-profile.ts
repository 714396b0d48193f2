import * as z from 'zod';
import { Argv } from '../../base/primitives.js';

export const AgentType = z.enum(['command', 'claude', 'codex', 'acp', 'gemini', 'opencode']);
export type AgentType = z.infer<typeof AgentType>;

export const AgentProfile = z.strictObject({
  type: AgentType.describe('Which adapter drives it. With only `command`, it is `command`.'),
  command: Argv.optional().describe('The program. Other types than `command` and `acp` find theirs on the PATH.'),
  args: z.array(z.string()).optional().describe('More arguments, for example to allow tools.'),
  model: z.string().optional().describe("Wins over the DAG's `models`."),
  fallback: z.string().optional().describe('The agent that takes over while this one is at a rate or usage limit.'),
  timeoutSeconds: z.number().positive().optional().describe("For one call. Default: the DAG's limit, else 3600."),
  idleSeconds: z.number().positive().optional().describe('Without any output. Default: 600; none for `command`.'),
  pricePerMillionTokens: z
    .strictObject({
      input: z.number().min(0),
      output: z.number().min(0),
      cachedInput: z.number().min(0).optional().describe('Default: a tenth of `input`.'),
    })
    .optional()
    .describe('Dollars, for an agent that reports tokens but no cost.'),
});
export type AgentProfile = z.infer<typeof AgentProfile>;

/** These need no entry in the config: `--agent claude` is enough. */
export const PRESETS = ['claude', 'codex', 'gemini', 'opencode'] as const;
