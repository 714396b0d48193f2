import * as z from 'zod';

/** A folder within the suite. */
const Folder = z.string().regex(/^(?!.*(?:^|\/)\.\.(?:\/|$))[^/\\][^\\]*$/, 'must name a folder inside the suite');

export const FixtureMeta = z.object({ stack: z.string().optional(), description: z.string().optional() });

/** DARE 3 lists `fixtures`, and DARE 4 `cases` that each have a `path`. */
const Entry = FixtureMeta.extend({
  id: z.union([z.string(), z.int().transform(String)]).pipe(Folder),
  path: Folder.optional(),
});
export type Entry = z.infer<typeof Entry>;

export const SuiteFile = z
  .object({ fixtures: z.array(Entry).optional(), cases: z.array(Entry).optional() })
  .transform(({ fixtures, cases }) => fixtures ?? cases ?? [])
  .refine((entries) => entries.length > 0, 'lists no fixtures')
  .refine((entries) => new Set(entries.map(({ id }) => id)).size === entries.length, 'lists an id twice');

/** An earlier report. Only its solve rate is compared. */
export const BaselineFile = z.object({ totals: z.object({ solveRate: z.number().min(0).max(1) }) });

/** One test name a line. */
export function namesIn(text: string): string[] {
  const lines = text.split(/[\r\n]/).map((line) => line.trim());
  return lines.filter((line) => line !== '' && !line.startsWith('#'));
}

/** DARE's patches may be made from the fixture's folder instead of from its `repo/`. */
export function withoutRepoPrefix(patch: string): string {
  return patch.replace(/^(?:diff --git|---|\+\+\+) .*$/gm, (header) => header.replace(/ ([ab])\/repo\//g, ' $1/'));
}

/** Git ends its own lines with a bare line feed, so a return after a hunk's header was put there by an editor. */
export function withGitLineEnds(patch: string): string {
  const lineEnd = /^@@ .*(\r\n?)/m.exec(patch)?.[1];
  const lines = lineEnd ? patch.replaceAll(lineEnd, '\n') : patch;
  // Git refuses a patch whose last line feed is gone, and takes added ones for context.
  return `${lines.replace(/(?<!\n)\n+$/, '')}\n`;
}
