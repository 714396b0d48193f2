import { quote } from 'shell-quote';
import * as z from 'zod';
import { parseJson } from '../../base/json.js';
import { spread } from './cap.js';
import { OVER_THE_CAP } from './formats/stryker.js';
import { type Lines, rangesOf } from './lines.js';

export type StrykerRunner = 'vitest' | 'jest' | 'command';

const Manifest = z.object({ scripts: z.object({ test: z.string() }) });
const PACKAGE_SCRIPT = /^(?:npm|pnpm|yarn)(?: run)? test\b/;
const HARMLESS_FLAG = /^(?:run|--|--(?:run|passWithNoTests|ci|silent|coverage|runInBand|verbose))$/;

/** A runner's plugin is used only where it runs what the test command runs. Any other command is run as it is. */
export function strykerRunnerFor(test: readonly string[], manifest: string): StrykerRunner {
  const command = test.join(' ');
  const script = parseJson(Manifest, manifest)?.scripts.test ?? '';
  const words = command.replace(PACKAGE_SCRIPT, () => script).split(/\s+/);
  const [program, ...flags] = words[0] === 'npx' ? words.slice(1) : words;
  if (program !== 'vitest' && program !== 'jest') return 'command';
  return flags.every((flag) => HARMLESS_FLAG.test(flag)) ? program : 'command';
}

export interface StrykerPlan {
  readonly lines: Lines;
  readonly maxMutants: number;
  readonly runner: StrykerRunner;
  readonly test: readonly string[];
  /** Builds the instrumented source, for tests that run the build's output. */
  readonly buildCommand: string;
  /** The URL of the project's own config. */
  readonly ownConfig: string | undefined;
  readonly report: string;
}

/**
 * A module that is both Stryker's config and a plugin. Stryker has no cap of its own, but a checker sees every mutant
 * before any test does, and one that it rejects is never run.
 */
export function strykerModule(plan: StrykerPlan): string {
  const { lines, test, ...rest } = plan;
  const mutate = [...lines].flatMap(([file, numbers]) =>
    rangesOf(numbers).map(([first, last]) => `${literalGlob(file)}:${first}-${last}`),
  );
  return `import { readFileSync } from 'node:fs';
const plan = ${JSON.stringify({ ...rest, mutate, command: quote(test) })};
const spread = ${spread};

const cap = {
  async init() {},
  async group(mutants) {
    const order = (a, b) => Number(a.fileName > b.fileName) - Number(a.fileName < b.fileName) || a.id - b.id;
    return [mutants.toSorted(order).map(({ id }) => id)];
  },
  async check(mutants) {
    const chosen = new Set(spread(mutants, plan.maxMutants));
    const over = { status: 'compileError', reason: ${JSON.stringify(OVER_THE_CAP)} };
    return Object.fromEntries(mutants.map((mutant) => [mutant.id, chosen.has(mutant) ? { status: 'passed' } : over]));
  },
};
export const strykerPlugins = [{ kind: 'Checker', name: 'alembic-cap', factory: () => cap }];

async function load(url) {
  if (!url) return {};
  return url.endsWith('.json') ? JSON.parse(readFileSync(new URL(url), 'utf8')) : (await import(url)).default;
}
const own = await load(plan.ownConfig);
const testRunner = own.testRunner ?? plan.runner;

export default {
  timeoutMS: 15000,
  commandRunner: { command: plan.command },
  ...(testRunner === 'command' && { buildCommand: plan.buildCommand }),
  ...own,
  testRunner,
  // Without these, a file that no test imports ends the run instead of scoring nothing.
  ...(testRunner === 'vitest' && { vitest: { ...own.vitest, related: false } }),
  ...(testRunner === 'jest' && { jest: { ...own.jest, enableFindRelatedTests: false } }),
  mutate: [...plan.mutate, ...(own.mutate ?? []).filter((pattern) => pattern.startsWith('!'))],
  appendPlugins: [...(own.appendPlugins ?? []), import.meta.url],
  checkers: ['alembic-cap', ...(own.checkers ?? [])],
  reporters: ['json'],
  jsonReporter: { fileName: plan.report },
  thresholds: { break: null },
  incremental: false,
  inPlace: false,
  dryRunOnly: false,
  allowEmpty: false,
  allowConsoleColors: false,
  cleanTempDir: 'always',
};
`;
}

/** Stryker refuses a range on a glob, and reads backslashes as folders. A class of one character is neither. */
function literalGlob(path: string): string {
  return path.replace(/[[*?({]/g, '[$&]').replace(/^[!#]/, './$&');
}
