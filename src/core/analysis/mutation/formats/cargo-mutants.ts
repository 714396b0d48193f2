import * as z from 'zod';
import { parseJson } from '../../../base/json.js';
import type { MutantStatus, NamedMutant } from './mutant.js';

const Position = z.object({ line: z.int().min(1), column: z.int() });
const Entry = z.object({
  /** Older releases have none. */
  name: z.string().optional(),
  file: z.string(),
  span: z.object({ start: Position, end: Position }),
  replacement: z.string(),
});
type Entry = z.infer<typeof Entry>;

const Summary = z.enum(['CaughtMutant', 'Timeout', 'MissedMutant', 'Unviable', 'Success', 'Failure']);
const STATUSES: Record<z.infer<typeof Summary>, MutantStatus> = {
  CaughtMutant: 'killed',
  Timeout: 'killed',
  MissedMutant: 'survived',
  Unviable: 'unviable',
  Success: 'untested',
  Failure: 'untested',
};

const Outcomes = z.object({
  outcomes: z.array(z.object({ scenario: z.union([z.string(), z.object({ Mutant: Entry })]), summary: Summary })),
});

/** Reads `cargo mutants --list --json`. */
export function readCargoList(text: string): NamedMutant[] | undefined {
  return parseJson(z.array(Entry), text)?.map((entry) => mutantOf(entry, 'untested'));
}

/** Reads `outcomes.json`. It grows during the run, so its totals do not show that the run ended. */
export function readCargoOutcomes(text: string): NamedMutant[] | undefined {
  const outcomes = parseJson(Outcomes, text)?.outcomes;
  if (outcomes?.some(({ scenario, summary }) => scenario === 'Baseline' && summary !== 'Success')) return undefined;
  return outcomes?.flatMap(({ scenario, summary }) =>
    typeof scenario === 'string' ? [] : [mutantOf(scenario.Mutant, STATUSES[summary])],
  );
}

/** The argument of `--re` that selects this mutant, or without a full name, those that start where it does. */
export function cargoPattern({ name }: NamedMutant): string {
  const literal = name.replace(/[\\.+*?()|[\]{}^$]/g, '\\$&');
  return name.endsWith(': ') ? `^${literal}` : `^${literal}$`;
}

function mutantOf({ name, file, span: { start, end }, replacement }: Entry, status: MutantStatus): NamedMutant {
  const place = `${file}:${start.line}:${start.column}: `;
  const change = name?.replace(place, '') ?? `replace with \`${replacement}\``;
  return { name: name ?? place, file, line: start.line, endLine: end.line, change, status };
}
