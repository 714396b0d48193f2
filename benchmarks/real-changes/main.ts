import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import pLimit from 'p-limit';
import * as z from 'zod';
import { findCli, openRows, ROOT } from '../shared/run.js';
import { type Case, loadCases, Part, VERSIONS, type Version } from './cases.js';
import { type Clones, openClones } from './clones.js';
import { judge } from './judge.js';
import { recheck } from './recheck.js';
import { renderTotals } from './totals.js';
import { validate } from './validate.js';

const USAGE = `usage: node scripts/run-ts.mjs benchmarks/real-changes/main.ts CLONES (--out ROWS.jsonl | --recheck ROWS.jsonl | --validate)
  [--part tune|score] [--version real|fitted|incomplete]... [--id ID]... [--cli FILE] [--cpu N] [--open N]
  [-- EXAMINER...]`;

const Count = z.coerce.number().int().min(1);
const Options = z.object({
  clones: z.string(),
  examiner: z.array(z.string()),
  out: z.string().optional(),
  recheck: z.string().optional(),
  validate: z.boolean().default(false),
  part: Part.optional(),
  version: z.array(z.enum(VERSIONS)).default([...VERSIONS]),
  id: z.array(z.string()).optional(),
  cli: z.string().optional(),
  cpu: Count.default(2),
  open: Count.default(30),
});
type Options = z.infer<typeof Options>;

function readOptions(): Options {
  const one = { type: 'string' } as const;
  const many = { type: 'string', multiple: true } as const;
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      out: one,
      recheck: one,
      part: one,
      cli: one,
      cpu: one,
      open: one,
      version: many,
      id: many,
      validate: { type: 'boolean' },
    },
  });
  const parsed = Options.safeParse({ ...values, clones: positionals[0], examiner: positionals.slice(1) });
  if (!parsed.success) throw new Error(`${z.prettifyError(parsed.error)}\n${USAGE}`);
  return parsed.data;
}

function selectCases({ id: ids, part }: Options): Case[] {
  const all = loadCases(join(ROOT, 'benchmarks/real-changes/cases'));
  const unknown = ids?.find((id) => !all.some((entry) => entry.id === id));
  if (unknown) throw new Error(`there is no case "${unknown}"\nhint: an id is the name of a file in cases/`);
  const cases = all.filter((entry) => (!part || entry.part === part) && (!ids || ids.includes(entry.id)));
  if (cases.length === 0) throw new Error(`none of those cases is in the part "${part}"`);
  return cases;
}

/** In random order, so that an examiner learns nothing from when a call comes. */
function shuffled(cases: readonly Case[], versions: readonly Version[]): { entry: Case; version: Version }[] {
  const runs = cases.flatMap((entry) => versions.map((version) => ({ entry, version, key: Math.random() })));
  return runs.sort((a, b) => a.key - b.key);
}

async function score(clones: Clones, cases: readonly Case[], options: Options): Promise<boolean> {
  const { out, examiner } = options;
  if (!out) throw new Error(USAGE);
  const cli = findCli(options.cli);
  const addRow = openRows(out);

  const bench = { clones, cli, examiner, cpu: pLimit(options.cpu) };
  const runs = shuffled(cases, options.version);
  let finished = 0;
  const rows = await pLimit(options.open).map(runs, async ({ entry, version }) => {
    const row = await judge(bench, entry, version);
    addRow(row);
    console.error(`${++finished} of ${runs.length}: ${row.task} ${row.outcome}`);
    return row;
  });
  console.log(renderTotals(rows));
  return rows.every((row) => row.outcome !== 'error');
}

async function validateAll(clones: Clones, cases: readonly Case[], options: Options): Promise<boolean> {
  const results = await pLimit(options.cpu).map(cases, async (entry) => {
    const problems = await validate(clones, entry, options.version);
    console.log(problems.join('\n') || `${entry.id}: valid`);
    return problems.length === 0;
  });
  console.log(`${results.filter(Boolean).length} of ${cases.length} cases are valid`);
  return results.every(Boolean);
}

async function main(): Promise<void> {
  const options = readOptions();
  const cases = selectCases(options);
  const clones = openClones(resolve(options.clones), cases);
  if (options.recheck) return console.log(await recheck(clones, cases, options.recheck, pLimit(options.cpu)));
  const isSound = await (options.validate ? validateAll : score)(clones, cases, options);
  process.exitCode = isSound ? 0 : 1;
}

await main().catch((error: Error) => {
  console.error(`error: ${error.message}`);
  process.exitCode = 2;
});
