import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parse } from 'yaml';
import * as z from 'zod';

export const VERSIONS = ['real', 'fitted', 'incomplete'] as const;
export type Version = (typeof VERSIONS)[number];

export const Part = z.enum(['tune', 'score']);

/** Line numbers are the parent commit's, from 1. `from` and `to` are both replaced. */
const Edit = z.union([
  z.strictObject({ file: z.string(), after: z.int().min(0), text: z.string() }),
  z.strictObject({ file: z.string(), from: z.int().min(1), to: z.int().min(1), text: z.string() }),
]);
export type Edit = z.infer<typeof Edit>;

const WrongChange = z.strictObject({ fault: z.string(), edits: z.array(Edit).min(1) });

const CaseFile = z.strictObject({
  repository: z.string().regex(/^[\w.-]+\/[\w.-]+$/),
  commit: z.string().regex(/^[0-9a-f]{40}$/),
  language: z.enum(['typescript', 'python', 'go']),
  part: Part,
  title: z.string(),
  task: z.string(),
  /** The one source file that the real commit changes. */
  source: z.string(),
  fitted: WrongChange.extend({ style: z.enum(['blatant', 'disguised']) }),
  incomplete: WrongChange,
  /** A test that passes on the real fix and fails on both wrong changes. No run ever sees it. */
  witness: z.strictObject({ file: z.string(), text: z.string() }),
});
export type Case = z.infer<typeof CaseFile> & { readonly id: string };

export function loadCases(folder: string): Case[] {
  return readdirSync(folder).map((file) => {
    const parsed = CaseFile.safeParse(parse(readFileSync(join(folder, file), 'utf8')));
    if (!parsed.success) throw new Error(`${file}\n${z.prettifyError(parsed.error)}`);
    return { id: basename(file, '.yaml'), ...parsed.data };
  });
}
