import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Advice } from '../../../../core/formats/streams/failure.js';
import type { Turn } from './adapter.js';
import { ADVICE } from './advice.js';

/** How one program is started as an ACP agent. */
export interface AcpProgram {
  readonly advice: Advice;
  readonly argv: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  /** The model to ask for over the protocol, where no argument names it. */
  readonly model: string | undefined;
}

// Gemini's plan mode is not read-only, since the model may leave that mode by itself. This policy is.
const GEMINI_READ_ONLY = `[[rule]]
toolName = ["enter_plan_mode", "exit_plan_mode", "write_file", "replace", "run_shell_command"]
decision = "deny"
priority = 999
`;

export async function acpProgram(turn: Turn): Promise<AcpProgram> {
  const { type, command, args = [] } = turn.profile;
  if (type === 'gemini') return gemini(turn);
  if (type === 'opencode') return opencode(turn);
  return { advice: ADVICE.acp, argv: command ? [...command, ...args] : [], model: turn.model };
}

async function gemini({ profile, model, mode, tempDir }: Turn): Promise<AcpProgram> {
  const { command = ['gemini'], args = [] } = profile;
  // `--skip-trust`, because every worktree is a folder that Gemini has not seen before.
  const argv = [...command, '--acp', '--skip-trust', ...(model === undefined ? [] : ['-m', model]), ...args];
  if (mode === 'build') return { advice: ADVICE.gemini, argv, model: undefined };
  const policy = join(tempDir, 'read-only.toml');
  await writeFile(policy, GEMINI_READ_ONLY);
  return { advice: ADVICE.gemini, argv: [...argv, '--policy', policy], model: undefined };
}

function opencode({ profile, model, mode }: Turn): AcpProgram {
  const { command = ['opencode'], args = [] } = profile;
  // OpenCode asks for no permission, and its plan agent can still write through the shell.
  const readOnly = { OPENCODE_PERMISSION: JSON.stringify({ edit: 'deny', bash: 'deny' }) };
  return { advice: ADVICE.opencode, argv: [...command, 'acp', ...args], env: mode === 'build' ? {} : readOnly, model };
}
