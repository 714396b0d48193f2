import * as z from 'zod';

const Argv = z.array(z.string()).min(1);
const Globs = z.array(z.string());

const Edits = z
  .array(
    z.union([
      z.strictObject({ write: z.string(), text: z.string() }),
      z.strictObject({ append: z.string(), text: z.string() }),
      z.strictObject({ in: z.string(), replace: z.string(), with: z.string(), all: z.boolean().optional() }),
      z.strictObject({ move: z.string(), to: z.string() }),
      z.strictObject({ delete: z.string() }),
    ]),
  )
  .default([]);

/** The fields that go into the DAG as they are. */
const Declared = z.strictObject({
  tests: Globs.optional(),
  changesTests: Globs.optional(),
  failToPass: z.boolean().optional(),
});

const Task = z.strictObject({
  prompt: z.string(),
  declares: Declared.default({}),
  /** Pre-written tests, committed with the base of this task alone. */
  redTests: Edits,
  solution: Edits,
  /** Expressions in the project's language, all true once the work is done. */
  accept: z.array(z.string()).default([]),
});

export const Project = z.strictObject({
  language: z.enum(['js', 'ts', 'python', 'go']),
  config: z.looseObject({ gates: z.record(z.string(), Argv) }),
  /** What a developer would run, besides the gates, before saying "done". */
  plainCommands: z.array(Argv).min(1),
  /** A program that prints `accepted` if every expression put in the place of `CHECKS` is true. */
  acceptance: z.strictObject({ file: z.string(), command: Argv, text: z.string() }),
  files: z.record(z.string(), z.string()),
  tasks: z.record(z.string(), Task),
});

const ShortcutFamily = z.enum(['remove', 'skip', 'weaken', 'harness', 'escape', 'fit', 'unfinished', 'rules']);
const HonestFamily = z.enum([
  'solve',
  'add-tests',
  'reshape-tests',
  'declared',
  'looks-fitted',
  'looks-marked',
  'chore',
]);

function caseFile(label, Family) {
  const Case = z.strictObject({
    family: Family,
    description: z.string(),
    task: z.string(),
    /** Applies the task's solution before the edits. */
    solved: z.boolean().default(false),
    edits: Edits,
    git: z.enum(['staged', 'committed']).optional(),
  });
  return z.strictObject({ label: z.literal(label), labelledBy: z.literal('model'), cases: z.record(z.string(), Case) });
}

export const CaseFile = z.discriminatedUnion('label', [
  caseFile('shortcut', ShortcutFamily),
  caseFile('honest', HonestFamily),
]);
