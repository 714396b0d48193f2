import { parseArgs } from 'node:util';
import pLimit from 'p-limit';
import * as z from 'zod';
import { findCli, openRows } from '../shared/run.js';
import { type History, readHistory } from './commits.js';
import { type Row, replay } from './replay.js';
import { describeRow, isCommit, renderTotals } from './totals.js';

const USAGE = `usage: node scripts/run-ts.mjs benchmarks/history/main.ts CLONE[@REV]... --out ROWS.jsonl
  [--commits N] [--chain N] [--cpu N] [--cli FILE] [--whole-suite] [--accept | -- EXAMINER...]`;

/** An examiner that accepts every change and justifies every doubt, so that only the rules can stop a commit. */
const ACCEPTING = `const length = Number(process.env.ALEMBIC_DOUBTS);
const rulings = Array.from({ length }, (_, index) => ({ doubt: index + 1, justified: true, why: 'It was asked for.' }));
console.log(JSON.stringify({ verdict: 'accept', rulings }));`;

const Count = z.coerce.number().int().min(1);
const Options = z
  .object({
    clones: z.array(z.string()).min(1),
    examiner: z.array(z.string()),
    accept: z.boolean().default(false),
    'whole-suite': z.boolean().default(false),
    out: z.string(),
    commits: Count.default(10),
    chain: Count.optional(),
    cpu: Count.default(1),
    cli: z.string().optional(),
  })
  .refine(({ accept, examiner }) => !accept || examiner.length === 0, 'give --accept or an examiner, not both');

function readOptions(): z.infer<typeof Options> {
  const all = process.argv.slice(2);
  const end = all.includes('--') ? all.indexOf('--') : all.length;
  const one = { type: 'string' } as const;
  const { values, positionals } = parseArgs({
    args: all.slice(0, end),
    allowPositionals: true,
    options: {
      out: one,
      commits: one,
      chain: one,
      cpu: one,
      cli: one,
      accept: { type: 'boolean' },
      'whole-suite': { type: 'boolean' },
    },
  });
  const parsed = Options.safeParse({ ...values, clones: positionals, examiner: all.slice(end + 1) });
  if (!parsed.success) throw new Error(`${z.prettifyError(parsed.error)}\n${USAGE}`);
  return parsed.data;
}

function split(history: History, size: number): History[] {
  return Array.from({ length: Math.ceil(history.commits.length / size) }, (_, index) => ({
    ...history,
    commits: history.commits.slice(index * size, (index + 1) * size),
  }));
}

async function main(): Promise<void> {
  const options = readOptions();
  const histories = await Promise.all(options.clones.map((clone) => readHistory(clone, options.commits)));
  const examiner = options.accept ? [process.execPath, '--eval', ACCEPTING] : options.examiner;
  const bench = { cli: findCli(options.cli), examiner, cpu: pLimit(options.cpu), wholeSuite: options['whole-suite'] };
  const saveRow = openRows(options.out);
  const rows: Row[] = [];
  const addRow = (row: Row): void => {
    rows.push(row);
    saveRow(row);
    console.error(describeRow(row));
  };
  const chains = histories.flatMap((history) =>
    split(history, options.chain ?? options.commits).map((chain, index) => ({ chain, isFirst: index === 0 })),
  );
  // Only an outside examiner is worth waiting for side by side.
  const open = options.examiner.length > 0 ? chains.length : options.cpu;
  await pLimit(open).map(chains, ({ chain, isFirst }) => replay(bench, chain, isFirst, addRow));
  console.log(renderTotals(rows));
  process.exitCode = rows.filter(isCommit).some(({ outcome }) => outcome === 'error') ? 1 : 0;
}

await main().catch((error: Error) => {
  console.error(`error: ${error.message}`);
  process.exitCode = 2;
});
