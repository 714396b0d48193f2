import type { Advice } from '../../../../core/formats/streams/failure.js';
import type { AgentType } from '../../../../core/schema/values/agent-profile.js';

export type NativeType = Exclude<AgentType, 'command'>;

export const ADVICE: Readonly<Record<NativeType, Advice>> = {
  claude: {
    name: 'Claude Code',
    install: 'install it with `npm install -g @anthropic-ai/claude-code`, or set `command` in its profile',
    login: 'run `claude auth login`, or set ANTHROPIC_API_KEY',
    allow: 'allow the tool in its profile, for example "args": ["--allowedTools", "Bash(npm run codegen:*)"]',
  },
  codex: {
    name: 'Codex',
    install: 'install it with `npm install -g @openai/codex`, or set `command` in its profile',
    login: 'run `codex login`, or set CODEX_API_KEY (or the key of its own model provider)',
    allow: 'widen its sandbox in its profile, for example "args": ["--add-dir", "/some/folder"]',
  },
  gemini: {
    name: 'Gemini CLI',
    install: 'install it with `npm install -g @google/gemini-cli`, or set `command` in its profile',
    login: 'run `gemini` once to sign in, or set GEMINI_API_KEY',
    allow: 'allow the tool with a policy file in its profile: "args": ["--policy", "/path/to/policy.toml"]',
  },
  opencode: {
    name: 'opencode',
    install: 'install it with `npm install -g opencode-ai`, or set `command` in its profile',
    login: 'run `opencode auth login`',
    allow: 'allow the tool under `permission` in opencode.json',
  },
  acp: {
    name: 'the ACP agent',
    install: 'set `command` in its profile to an installed program that speaks the Agent Client Protocol',
    login: 'sign in with the program itself, or set its key',
    allow:
      "alembic grants only reading, editing and the gates in the worktree: allow more in the program's own settings",
  },
};
