import type { AgentType } from '../../../../core/schema/values/agent-profile.js';
import type { Adapter } from './adapter.js';

const acp = async (): Promise<Adapter> => (await import('./acp.js')).acpAdapter;

/** A new agent is a type in the core's profile, a file here and a line below. */
export const ADAPTERS: Readonly<Record<AgentType, () => Promise<Adapter>>> = {
  command: async () => (await import('./command.js')).commandAdapter,
  claude: async () => (await import('./claude.js')).claudeAdapter,
  codex: async () => (await import('./codex.js')).codexAdapter,
  acp,
  gemini: acp,
  opencode: acp,
};
