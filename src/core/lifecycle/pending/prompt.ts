import * as z from 'zod';
import { memoize } from '../../base/memoize.js';
import type { FrozenFile, Json } from '../../base/primitives.js';
import type { PromptPart } from '../../schema/events/effects.js';

export function section(title: string, ...parts: PromptPart[]): PromptPart[] {
  return [`\n\n## ${title}\n\n`, ...parts];
}

export function fileSection(title: string, file: FrozenFile | undefined): PromptPart[] {
  return file ? section(title, { blob: file.blob }) : [];
}

/** A Markdown list of the first few items, which says how many it leaves out. */
export function bullets<T>(items: readonly T[], shown: number, describe: (item: T) => string): string {
  const more = items.length > shown ? [`… and ${items.length - shown} more`] : [];
  return [...items.slice(0, shown).map(describe), ...more].map((line) => `- ${line}`).join('\n');
}

/** The JSON Schema that an agent's answer must fit. */
export const jsonSchemaOf = memoize((answer: z.ZodType): Json => {
  const { $schema: _draft, ...schema } = z.toJSONSchema(answer, { io: 'input' });
  return schema as Json;
});
