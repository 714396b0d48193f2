import { basename, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { describeFinding } from '../../src/core/schema/values/check-result.js';
import { type Measured, measure, type Outcome, outcomeOf } from './measure.js';

const USAGE =
  'usage: node scripts/run-ts.mjs benchmarks/false-alarms/main.ts CLONE... [--commits N] [--skip N] [--json]';
const FINDINGS_SHOWN = 3;

function share(commits: readonly Measured[], outcome: Outcome): string {
  const count = commits.filter((commit) => commit.outcome === outcome).length;
  return `${count} ${outcome} (${((100 * count) / Math.max(commits.length, 1)).toFixed(1)}%)`;
}

function summary(title: string, commits: readonly Measured[]): string {
  return `${title}: ${commits.length} commits, ${share(commits, 'failed')}, ${share(commits, 'parked')}`;
}

function describe({ commit, subject, outcome, findings }: Measured): string {
  const errorsFirst = findings.toSorted((a, b) => a.severity.localeCompare(b.severity));
  const lines = errorsFirst
    .slice(0, FINDINGS_SHOWN)
    .map((finding) => `    ${finding.rule}  ${describeFinding(finding)}`);
  return [`  ${outcome} ${commit.slice(0, 10)} ${subject}`, ...lines].join('\n');
}

function byCheck(commits: readonly Measured[], check: string): Measured[] {
  return commits.map((commit) => ({
    ...commit,
    outcome: outcomeOf(commit.findings.filter((finding) => finding.check === check)),
  }));
}

async function main(): Promise<void> {
  const { values, positionals: clones } = parseArgs({
    allowPositionals: true,
    options: {
      commits: { type: 'string', default: '100' },
      skip: { type: 'string', default: '0' },
      json: { type: 'boolean', default: false },
    },
  });
  if (clones.length === 0 || !/^\d+$/.test(values.commits) || !/^\d+$/.test(values.skip)) throw new Error(USAGE);

  const repositories = [];
  for (const clone of clones.map((path) => resolve(path))) {
    const commits = await measure(clone, Number(values.commits), Number(values.skip));
    repositories.push({ name: basename(clone), commits });
    if (values.json) continue;
    const stopped = commits.filter(({ outcome }) => outcome !== 'passed');
    console.log([summary(basename(clone), commits), ...stopped.map(describe)].join('\n'));
  }
  const all = repositories.flatMap(({ commits }) => commits);
  const totals = [
    ...['tamper', 'fit', 'review'].map((check) => summary(check, byCheck(all, check))),
    summary('in all', all),
  ];
  console.log(values.json ? JSON.stringify({ repositories }, null, 2) : `\n${totals.join('\n')}`);
}

await main().catch((error: Error) => {
  console.error(`error: ${error.message}`);
  process.exitCode = 2;
});
