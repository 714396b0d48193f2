import { showDuration } from '../../../base/text.js';
import { labelLines } from '../../../formats/patch.js';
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

export function checkChips(checks: readonly CheckReport[]): Markup[] {
  const shown = checks.filter(({ status, check }) => status !== 'not-applicable' && check !== 'proof');
  return shown.map(({ check, status }) => {
    const [word, tone] = RESULTS[status];
    return chip(status === 'passed' ? `✓ ${check}` : `${check}: ${word}`, tone);
  });
}

function checkRow({ check, status, summary, durationMs, seq, log }: CheckReport, excerpts: Excerpts): Markup {
  const printed = log && excerpts.get(log);
  return html`<div class="row">
      <b>${check}</b>${chip(...RESULTS[status])}<small>${showDuration(durationMs)} · journal line ${seq}</small>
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
