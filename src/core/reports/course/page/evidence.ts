import { showDuration } from '../../../base/text.js';
import { labelLines } from '../../../formats/patch.js';
import { knownFailuresIn } from '../../../schema/values/base-failures.js';
import type { CheckReport } from '../../../state/selectors/evidence.js';
import type { Excerpts } from '../excerpts.js';
import { chip, code, html, list, type Markup, type Tone } from './markup.js';

/** A check that failed on a tree that landed raised a doubt, which a waiver or a ruling settled. */
const RESULTS: Readonly<Record<CheckReport['status'], readonly [string, Tone]>> = {
  passed: ['passed', 'good'],
  failed: ['doubt settled', 'warn'],
  errored: ['errored', 'bad'],
  'not-applicable': ['did not apply', 'plain'],
};

/** A proof runs as `bash -c`, and is shown as its author wrote it. */
export function proofsIn(checks: readonly CheckReport[]): string[] {
  return checks.flatMap(({ check, command, summary }) => (check === 'proof' ? [command?.at(-1) ?? summary] : []));
}

function resultOf(report: CheckReport): readonly [string, Tone] {
  return knownFailuresIn(report).length > 0 ? ['red as on the base', 'warn'] : RESULTS[report.status];
}

export function checkChips(checks: readonly CheckReport[]): Markup[] {
  const shown = checks.filter(({ status, check }) => status !== 'not-applicable' && check !== 'proof');
  return shown.map((report) => {
    const { check, status } = report;
    const [word, tone] = resultOf(report);
    return chip(status === 'passed' ? `✓ ${check}` : `${check}: ${word}`, tone);
  });
}

function checkRow(report: CheckReport, excerpts: Excerpts): Markup {
  const { check, summary, durationMs, seq, log } = report;
  const printed = log && excerpts.get(log);
  return html`<div class="row">
      <b>${check}</b>${chip(...resultOf(report))}<small>${showDuration(durationMs)} · journal line ${seq}</small>
    </div>
    ${code(summary)}${printed && html`<pre>${printed}</pre>`}`;
}

export function checkList(checks: readonly CheckReport[], excerpts: Excerpts): Markup | undefined {
  const rows = checks.map((check) => checkRow(check, excerpts));
  return list(rows, 'checks');
}

export function patchView(patch: string): Markup {
  const rows = labelLines(patch.trimEnd()).map(
    ({ kind, text }) => html`<span class="${kind === 'context' ? '' : kind}">${text}\n</span>`,
  );
  return html`<pre class="patch" tabindex="0"><code>${rows}</code></pre>`;
}
