import { showCommand } from '../../../../core/base/text.js';
import { runGate } from '../context/command.js';
import type { Check } from '../context/context.js';
import { compareComplaints } from '../suites/known-complaints.js';

const TIMEOUT_SECONDS = 120;

export const typeCheck: Check<'type'> = async (check, context) => {
  const { command } = check;
  if (!command) return { status: 'not-applicable', summary: 'this stack has no type checker besides its build' };
  const result = await runGate(command, context, { timeoutSeconds: TIMEOUT_SECONDS });
  if (result.status === 'failed')
    return compareComplaints({ argv: command, timeoutSeconds: TIMEOUT_SECONDS }, check, result, context);
  if (result.status !== 'errored') return result;
  const hint = `install what \`${showCommand(command)}\` needs, or set verification.typeCheck.enabled to false`;
  return { ...result, hint };
};
