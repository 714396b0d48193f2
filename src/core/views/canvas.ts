import type { TaskStatus } from '../tasks/state.js';
import { oneLine, showDuration } from '../text.js';
import type { RunReport, TaskReport } from './report.js';

const ICONS: Readonly<Record<TaskStatus, string>> = {
  PENDING: '⏳',
  RUNNING: '🔄',
  DONE: '✅',
  FAILED: '❌',
  SKIPPED: '⏭️',
  PARKED: '✋',
};

const BAR_CELLS = 20;

/** Text that stays text in a Markdown table. */
function cell(text: string): string {
  return oneLine(text)
    .replace(/[\\`*_[\]|~]/g, '\\$&')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;');
}

export function showStatus({ status, unverified }: Pick<TaskReport, 'status' | 'unverified'>): string {
  if (!unverified) return status;
  return `${status} (unverified: ${unverified === 'imported' ? unverified : `--${unverified}`})`;
}

export function renderCanvas({ run, tasks }: RunReport): string {
  const done = tasks.filter((task) => task.status === 'DONE').length;
  const share = tasks.length === 0 ? 0 : done / tasks.length;
  const filled = Math.floor(share * BAR_CELLS);
  const rows = tasks.map((task) => {
    const duration = task.durationMs === undefined ? '-' : showDuration(task.durationMs);
    return `| ${cell(task.id)} | ${cell(task.title)} | ${ICONS[task.status]} ${showStatus(task)} | ${duration} | ${task.spend.tokens || '-'} |`;
  });
  return [
    `# ${cell(run.title)}`,
    '',
    `Updated: ${run.updatedAt}`,
    '',
    '| ID | Title | Status | Duration | Tokens |',
    '| --- | --- | --- | --- | --- |',
    ...rows,
    '',
    `Progress: ${done}/${tasks.length} tasks (${Math.floor(share * 100)}%)`,
    '',
    `${'█'.repeat(filled)}${'░'.repeat(BAR_CELLS - filled)}`,
    '',
  ].join('\n');
}
