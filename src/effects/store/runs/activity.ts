import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { redact, type Secrets } from '../../../core/base/secrets/secrets.js';
import { oneLine } from '../../../core/base/text.js';

/** What agents and checks are doing now. It is only for progress displays, and is not part of the record. */
export const ACTIVITY_FILE = 'activity.jsonl';

export interface Activity {
  readonly at: string;
  readonly effect: number;
  readonly task?: string;
  readonly text: string;
}

const LINES_PER_SECOND = 20;

export function activityReporter(
  dir: string,
  secrets: Secrets,
  about: Pick<Activity, 'effect' | 'task'>,
  listener?: (activity: Activity) => void,
): (text: string) => void {
  let second = 0;
  let linesThisSecond = 0;
  return (said) => {
    const now = new Date();
    if (Math.floor(now.getTime() / 1000) !== second) [second, linesThisSecond] = [Math.floor(now.getTime() / 1000), 0];
    if (++linesThisSecond > LINES_PER_SECOND || !said.trim()) return;
    const activity = {
      at: now.toISOString(),
      ...about,
      text: oneLine(redact(stripVTControlCharacters(said), secrets)),
    };
    listener?.(activity);
    try {
      appendFileSync(join(dir, ACTIVITY_FILE), `${JSON.stringify(activity)}\n`);
    } catch {
      // Ignored: a full disk is reported when the journal is written.
    }
  };
}
