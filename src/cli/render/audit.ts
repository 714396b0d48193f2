import { listSome, oneLine, plural, shortId } from '../../core/base/text.js';
import type { Disclosure } from '../../core/reports/audit/disclosures.js';
import type { Comparison } from '../../core/reports/audit/rerun.js';
import type { Fault } from '../../core/reports/audit/rules/rule.js';
import type { Audit } from '../../effects/actions/audit/audit.js';
import { Refused } from '../../effects/system/refused.js';
import type { Cli } from '../context/cli.js';
import { countStatuses } from './status.js';
import { indent, table } from './table.js';

const SHOWN_FAULTS = 20;

export function damageFrom({ line, message }: Fault): Refused {
  const hint = 'do not rely on this run; restore its folder from a backup or a bundle, and audit that';
  return new Refused('journal-damaged', `the audit fails at line ${line}: ${message}`, hint);
}

function renderChecked({ checked: { events, blobs, commits, anchor }, head }: Audit): string {
  const counts = [
    plural(events, 'event'),
    ...(blobs === null ? [] : [plural(blobs, 'blob')]),
    ...(commits === null ? [] : [plural(commits, 'landed commit')]),
  ];
  const against = anchor === null ? '' : `, and --head at line ${anchor}`;
  return `checked ${counts.join(', ')}${against}\nhead ${head.hash}`;
}

function renderDisclosures(disclosures: readonly Disclosure[]): string {
  if (disclosures.length === 0) return 'No waivers, amendments or approvals, and no imported or unverified tasks.';
  const rows = disclosures.map(({ line, kind, task, text }) => [String(line), kind, task ?? '-', oneLine(text, 400)]);
  return table([['LINE', 'WHAT', 'TASK', ''], ...rows]);
}

function renderFaults({ paint }: Cli, faults: readonly Fault[]): string {
  if (faults.length === 0) return `${paint.green('The record is sound.')}`;
  const rows = faults
    .slice(0, SHOWN_FAULTS)
    .map(({ line, rule, message }) => `line ${line} (${rule}): ${oneLine(message, 400)}`);
  const more = faults.length > SHOWN_FAULTS ? [`and ${faults.length - SHOWN_FAULTS} more, which --json lists`] : [];
  return [paint.red(`The record is damaged: ${plural(faults.length, 'fault')}.`), ...rows, ...more].join('\n');
}

export function renderAudit(cli: Cli, audit: Audit): string {
  const { run, tasks, caveats } = audit;
  const unexamined = tasks.filter(({ examination }) => examination?.outcome === 'not examined').map(({ id }) => id);
  return [
    `run ${run.id} ${run.status}: ${countStatuses(tasks)}`,
    renderChecked(audit),
    ...caveats.map((caveat) => `note: ${caveat}`),
    '',
    renderDisclosures(audit.disclosures),
    ...(unexamined.length > 0 ? [`Not examined: ${listSome(unexamined)}.`] : []),
    '',
    renderFaults(cli, audit.faults),
  ].join('\n');
}

export function renderDisagreement({ line, check, tree, recorded, found, summary, output }: Comparison): string {
  const here = found === 'errored' ? 'could not be run here' : `is ${found} here`;
  const sentence = `${check} on tree ${shortId(tree)} is recorded as ${recorded} (line ${line}), but ${here}: ${summary}`;
  return indent(output ? `${sentence}\n${indent(output.trimEnd())}` : sentence);
}
