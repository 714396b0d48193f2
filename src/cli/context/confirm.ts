import { Refused } from '../../effects/system/refused.js';
import type { Cli } from './cli.js';

/** Refuses unless a person at the terminal says yes. `what` is what they would confirm. */
export async function confirm(cli: Cli, question: string, what: string, hint: string): Promise<void> {
  const answer = await cli.ask(`${question} [y/N] `);
  if (answer === undefined) throw new Refused('bad-input', `there is no terminal on which to confirm ${what}`, hint);
  if (!/^y(?:es)?$/i.test(answer.trim())) throw new Refused('refused', 'nothing was run', 'answer y, or add --yes');
}
