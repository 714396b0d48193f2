import { oneLine, showDuration } from '../../base/text.js';
import type { TaskStatus } from '../../state/model/task.js';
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

/** The canvas lies among the project's files, where its linters would find it. */
const LINTERS_OFF = ['markdownlint-disable-file', 'biome-ignore-all format: generated', 'prettier-ignore-start'];

/** Text that stays text in a Markdown table. */
function cell(text: string): string {
  return oneLine(text)
    .replace(/[\\`*_[\]|~]/g, '\\$&')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;');
}

export function showStatus({ status, unverified }: Pick<TaskReport, 'status' | 'unverified'>): string {
  if (!unverified || status !== 'DONE') return status;
  return `${status} (unverified: ${unverified === 'imported' ? unverified : `--${unverified}`})`;
}

export function renderCanvas({ run, tasks }: RunReport): string {
  const done = tasks.filter((task) => task.status === 'DONE').length;
  const shareOf = (whole: number): number => Math.floor((done * whole) / Math.max(1, tasks.length));
  const filled = shareOf(BAR_CELLS);
  const rows = tasks.map((task) => {
    const duration = task.durationMs === undefined ? '-' : showDuration(task.durationMs);
    return `| ${cell(task.id)} | ${cell(task.title)} | ${ICONS[task.status]} ${showStatus(task)} | ${duration} | ${task.spend.tokens || '-'} |`;
  });
  return [
    ...LINTERS_OFF.map((directive) => `<!-- ${directive} -->`),
    '',
    `# ${cell(run.title)}`,
    '',
    `Updated: ${run.updatedAt}`,
    '',
    '| ID | Title | Status | Duration | Tokens |',
    '| --- | --- | --- | --- | --- |',
    ...rows,
    '',
    `Progress: ${done}/${tasks.length} tasks (${shareOf(100)}%)`,
    '',
    `${'█'.repeat(filled)}${'░'.repeat(BAR_CELLS - filled)}`,
    '',
    '<!-- prettier-ignore-end -->',
    '',
  ].join('\n');
}
