import { forgeCommands } from '../events/forge.js';
import { planCommands } from './plans.js';
import { type CommandInput, editorCommands, effectCommands } from './table.js';
import { workflowCommands } from './workflows.js';

/** The commands that need no person. Any other command needs one, so a new command is guarded by default. */
const OPEN_TO_AGENTS: ReadonlySet<string> = new Set([
  'start',
  'adopt',
  ...[editorCommands, effectCommands, planCommands, workflowCommands, forgeCommands].flatMap(Object.keys),
]);

export const isPersonCommand = (type: CommandInput['type']): boolean => !OPEN_TO_AGENTS.has(type);
