import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDriven } from '../../runtime/driver/liveness.js';
import { openJournalFile } from '../../store/journal/file.js';
import type { Line } from '../../store/journal/line.js';
import { newCursor, readLines } from '../../store/journal/read.js';
import { ACTIVITY_FILE, type Activity } from '../../store/runs/activity.js';
import { JOURNAL_FILE } from '../../store/runs/run.js';
import { withJournal } from '../../store/runs/store.js';

const POLL_MS = 100;
/** A driver that has only just started may not hold its lock yet. */
const IDLE_POLLS = 10;
const RECENT_BYTES = 64 * 1024;

export function activitySince(dir: string, offset: number): { activities: Activity[]; offset: number } {
  const path = join(dir, ACTIVITY_FILE);
  if (!existsSync(path)) return { activities: [], offset };
  const bytes = withJournal(path, (file) => file.read(offset, Number.MAX_SAFE_INTEGER));
  const whole = bytes.subarray(0, bytes.lastIndexOf('\n') + 1);
  const lines = whole
    .subarray(-RECENT_BYTES)
    .toString()
    .split('\n')
    .filter((line) => /^\{"at":"[^{]*"text":".*"\}$/.test(line));
  return { activities: lines.map((line) => JSON.parse(line)), offset: offset + whole.length };
}

/** Every line of the journal. With `follow`, then new lines and activity, until an unattended run has no driver. */
export async function* readLog(dir: string, follow: AbortSignal | undefined): AsyncGenerator<Line | Activity> {
  const journal = openJournalFile(join(dir, JOURNAL_FILE));
  const cursor = newCursor();
  const underWay = new Set<number>();
  let inPlace = false;
  let offset = 0;
  try {
    for (let idle = 0; ; idle = inPlace || isDriven(dir) ? 0 : idle + 1) {
      for (const line of readLines(journal, cursor)) {
        if (line.type === 'run.started') inPlace = line.data.kind === 'execute';
        if (line.type === 'run.cancelled') inPlace = false;
        if (line.type === 'effect.claimed') underWay.add(line.data.effect);
        else if ('effect' in line.data && line.type !== 'agent.spent') underWay.delete(Number(line.data.effect));
        yield line;
      }
      if (!follow || follow.aborted || idle >= IDLE_POLLS) return;
      const news = activitySince(dir, offset);
      const current = news.activities.filter(({ effect }) => underWay.has(effect));
      // At the start, show only the latest activity of each effect.
      yield* offset === 0 ? new Map(current.map((activity) => [activity.effect, activity])).values() : current;
      offset = news.offset;
      await sleep(POLL_MS);
    }
  } finally {
    journal.close();
  }
}
