import { existsSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import type { PermissionOption, RequestPermissionResponse, ToolCallUpdate } from '@agentclientprotocol/sdk/unstable';
import { isAllowed } from '../../../../core/analysis/commands/allowed.js';
import { showCommand } from '../../../../core/base/text.js';
import { isRecord } from '../../../../core/base/typed-keys.js';
import { isPermitted } from '../../../../core/formats/streams/acp.js';
import type { Turn } from './adapter.js';

export interface PermissionAnswer {
  readonly granted: boolean;
  readonly response: RequestPermissionResponse;
}

/** Allows or denies this one call. "Always" would be saved in the user's own settings. */
export function answerPermission(turn: Turn, call: ToolCallUpdate, options: PermissionOption[]): PermissionAnswer {
  const leavesWorktree = (call.locations ?? []).some(({ path }) => !isInside(turn.cwd, path));
  const isAllowedCommand = isAllowed(commandOf(call), turn.reach?.commands ?? []);
  const permitted = isPermitted({ kind: call.kind ?? undefined, mode: turn.mode, leavesWorktree, isAllowedCommand });
  const option = options.find(({ kind }) => kind === (permitted ? 'allow_once' : 'reject_once'));
  if (option === undefined) return { granted: false, response: { outcome: { outcome: 'cancelled' } } };
  return { granted: permitted, response: { outcome: { outcome: 'selected', optionId: option.optionId } } };
}

/** Gemini CLI sends no input, and makes the command the title. */
function commandOf({ rawInput, title }: ToolCallUpdate): string {
  const command = isRecord(rawInput) ? rawInput.command : undefined;
  if (Array.isArray(command)) return showCommand(command.map(String));
  return typeof command === 'string' ? command : (title ?? '');
}

function isInside(folder: string, path: string): boolean {
  let existing = resolve(folder, path);
  while (!existsSync(existing)) existing = dirname(existing);
  const route = relative(realpathSync(folder), realpathSync(existing));
  return route.split(sep)[0] !== '..' && !isAbsolute(route);
}
