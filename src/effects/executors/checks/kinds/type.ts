import { showCommand } from '../../../../core/base/text.js';
import { runGate } from '../context/command.js';
import type { Check } from '../context/context.js';

const TIMEOUT_SECONDS = 120;

export const typeCheck: Check<'type'> = async ({ command }, context) => {
  if (!command) return { status: 'not-applicable', summary: 'this stack has no type checker besides its build' };
  const result = await runGate(command, context, { timeoutSeconds: TIMEOUT_SECONDS });
  if (result.status !== 'errored') return result;
  const hint = `install what \`${showCommand(command)}\` needs, or set verification.typeCheck.enabled to false`;
  return { ...result, hint };
};
