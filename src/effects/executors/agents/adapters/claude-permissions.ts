import { join } from 'node:path';
import * as z from 'zod';
import { showCommand } from '../../../../core/base/text.js';
import { readJsonIfValid } from '../../../system/files.js';
import type { BuilderReach } from './adapter.js';

const Rules = z.array(z.string()).catch([]);
const Settings = z.object({ permissions: z.object({ allow: Rules, deny: Rules }) });
const SETTINGS_FILES = ['.claude/settings.json', '.claude/settings.local.json'];

/** The flag's parser ends a rule at its first closing bracket. */
const isWhole = (rule: string): boolean => /^\w[^()\n]*(?:\([^()\n]*\))?$/.test(rule);

/**
 * Claude Code ignores a project's allow list in a folder that the user has not trusted, which every worktree is. So
 * the lists are passed on from the user's checkout, where no agent of ours can have added to them.
 */
export function permissionOptions({ commands, checkout }: BuilderReach): string[] {
  const files = checkout.flatMap((folder) => SETTINGS_FILES.map((name) => join(folder, name)));
  const own = files.flatMap((file) => Settings.safeParse(readJsonIfValid(file)).data?.permissions ?? []);
  const allow = [...commands.map((words) => `Bash(${showCommand(words)}:*)`), ...own.flatMap((rules) => rules.allow)];
  const deny = own.flatMap((rules) => rules.deny).filter((rule) => /^\w/.test(rule));
  const option = (flag: string, rules: string[]): string[] => rules.map((rule) => `${flag}=${rule}`);
  return [...option('--allowedTools', allow.filter(isWhole)), ...option('--disallowedTools', deny)];
}
