import * as z from 'zod';
import { bare, likelyMeant } from './spelling.js';

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/**
 * An object as people type it: `depends_on` is `dependsOn`, `null` is absent, a typo is refused with its likely
 * spelling, and an unrelated key is dropped. `mistaken` holds other words that would be dangerous to ignore, and
 * `misplaced` says where such a key belongs instead. `objection` may refuse the keys that would be dropped.
 */
export function typedObject<Shape extends z.ZodRawShape>(
  shape: Shape,
  expected: string,
  mistaken: Readonly<Record<string, keyof Shape>> = {},
  misplaced: Readonly<Record<string, string>> = {},
  objection?: (dropped: [string, unknown][], fields: Record<string, unknown>) => string | undefined,
): z.ZodType<z.output<z.ZodObject<Shape>>> {
  const names = Object.keys(shape);
  const synonyms = new Map(Object.entries(mistaken));

  function respell(value: unknown, context: z.RefinementCtx): unknown {
    if (!isRecord(value)) return value;
    const fields = new Map<string, unknown>();
    const dropped: [string, unknown][] = [];
    for (const [key, field] of Object.entries(value)) {
      const name = names.find((known) => bare(known) === bare(key));
      const meant = name ? undefined : (synonyms.get(bare(key)) ?? likelyMeant(key, names));
      const complain = (message: string): void => context.addIssue({ code: 'custom', path: [key], message });
      if (Object.hasOwn(misplaced, bare(key))) complain(`"${key}" does nothing here: ${misplaced[bare(key)]}`);
      else if (meant) complain(`unknown key "${key}": did you mean "${String(meant)}"?`);
      if (name && fields.has(name)) complain(`"${name}" is given twice`);
      if (name && field !== null && field !== undefined) fields.set(name, field);
      if (!name) dropped.push([key, field]);
    }
    const kept = Object.fromEntries(fields);
    const message = objection?.(dropped, kept);
    if (message) context.addIssue({ code: 'custom', message });
    return kept;
  }

  return z.preprocess(respell, z.object(shape, `expected ${expected}`));
}
