export interface ToolCall {
  readonly name: string;
  readonly input: unknown;
}

/** How one real program is pointed at the mock, and what its own tools are called. */
export interface Program {
  readonly model: string;
  env(url: string): Record<string, string>;
  homeFiles(url: string): Record<string, string>;
  write(path: string, content: string): ToolCall;
  shell(command: string): ToolCall;
}

export const MADE_UP_KEY = 'made-up-key-for-the-mock';

const claude: Program = {
  model: 'sonnet',
  env: (url) => ({
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: MADE_UP_KEY,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTOUPDATER: '1',
    DISABLE_TELEMETRY: '1',
  }),
  homeFiles: () => ({}),
  write: (path, content) => ({ name: 'Write', input: { file_path: path, content } }),
  shell: (command) => ({ name: 'Bash', input: { command } }),
};

const codex: Program = {
  // The newest models take their tool calls as JavaScript, which the mock cannot send.
  model: 'gpt-5.5',
  env: () => ({ MOCK_KEY: MADE_UP_KEY }),
  homeFiles: (url) => ({
    '.codex/config.toml': `model_provider = "mock"
check_for_update_on_startup = false
[analytics]
enabled = false
[features]
plugins = false
[model_providers.mock]
name = "mock"
base_url = "${url}/v1"
env_key = "MOCK_KEY"
wire_api = "responses"
`,
  }),
  write(path, content) {
    const lines = content.trimEnd().replace(/^/gm, '+');
    return codex.shell(`apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: ${path}\n${lines}\n*** End Patch\nEOF`);
  },
  shell: (cmd) => ({ name: 'exec_command', input: { cmd } }),
};

const gemini: Program = {
  // Without a model, a routing request goes first.
  model: 'gemini-2.5-pro',
  env: (url) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: MADE_UP_KEY }),
  homeFiles: () => ({
    '.gemini/settings.json': JSON.stringify({
      security: { auth: { selectedType: 'gemini-api-key' } },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    }),
  }),
  write: (path, content) => ({ name: 'write_file', input: { file_path: path, content } }),
  shell: (command) => ({ name: 'run_shell_command', input: { command } }),
};

export const PROGRAMS = { claude, codex, gemini };
export type RigAgent = keyof typeof PROGRAMS;
