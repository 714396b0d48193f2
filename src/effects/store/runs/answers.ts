import { join } from 'node:path';
import { redactAll, type Secrets } from '../../../core/base/secrets/secrets.js';
import { COMMANDS, type CommandData } from '../../../core/schema/commands/table.js';
import type { Claim } from '../../../core/schema/values/claim.js';
import { readJsonIfValid, removeFile, replaceFile } from '../../system/files.js';

export type Answer = CommandData<'finishAgent'>;

/** Agents' answers are saved here until the journal has them, so that a crash does not repeat a paid call. */
export interface Answers {
  keep(answer: Answer): void;
  find(claim: Claim): Answer | undefined;
  forget(claim: Claim): void;
}

export const answersDirOf = (runDir: string): string => join(runDir, 'answers');

/** The file that holds an agent's reply while its work is stored. */
export const replyFileOf = (runDir: string, effect: number): string =>
  join(answersDirOf(runDir), `${effect}.reply.json`);

export function answersIn(runDir: string, secrets: Secrets): Answers {
  const pathOf = ({ effect, epoch }: Claim): string => join(answersDirOf(runDir), `${effect}.${epoch}.json`);
  return {
    keep: (answer) => replaceFile(pathOf(answer), JSON.stringify(redactAll(answer, secrets)), { flush: true }),
    find: (claim) => COMMANDS.finishAgent.safeParse(readJsonIfValid(pathOf(claim))).data,
    forget(claim) {
      for (const path of [pathOf(claim), replyFileOf(runDir, claim.effect)]) removeFile(path);
    },
  };
}
