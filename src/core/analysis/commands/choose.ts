// Picks the gates from the candidates, by what each does on a fresh copy.
import type { Argv } from '../../base/primitives.js';
import { showCommand } from '../../base/text.js';
import type { ProjectFacts, Stack } from '../../formats/stacks/stacks.js';
import { CHECK_NAME, isCheckKind } from '../../schema/values/gates.js';
import type { Candidate } from './candidates.js';
import type { Outcome } from './outcome.js';
import { argvOfLine } from './shell.js';
import { testCommands } from './test-commands.js';

/** Runs a command in the copy, and undoes its edits to tracked files. */
export type Attempt = (argv: Argv) => Promise<Outcome>;

export interface Tried {
  readonly argv: Argv;
  readonly candidate: Candidate;
  readonly outcome: Outcome;
}

export interface ChosenGates {
  readonly build?: Tried;
  readonly test?: Tried;
  readonly lint?: Tried;
  readonly checks: ReadonlyMap<string, Tried>;
  /** Commands whose work no gate does. */
  readonly leftOut: readonly Tried[];
}

/** Each costs a run of its own in every trial, and a CI matrix may have very many. */
const MOST_TRIES = 8;

async function tryOne(candidate: Candidate, attempt: Attempt): Promise<Tried> {
  const argv = argvOfLine(candidate.line);
  return { argv, candidate, outcome: await attempt(argv) };
}

async function tryUntil(
  candidates: readonly Candidate[],
  attempt: Attempt,
  isEnough: (tried: Tried) => boolean,
): Promise<Tried[]> {
  const distinct = new Map(candidates.toReversed().map((one) => [one.line, one]));
  const all: Tried[] = [];
  for (const candidate of candidates.filter((one) => distinct.get(one.line) === one).slice(0, MOST_TRIES)) {
    const tried = await tryOne(candidate, attempt);
    all.push(tried);
    if (isEnough(tried)) break;
  }
  return all;
}

const passes = ({ outcome }: Tried): boolean => outcome.is === 'passes';
const runs = ({ outcome }: Tried): boolean => outcome.is !== 'cannot-run' && outcome.is !== 'rewrites';

function buildCommands(all: readonly Candidate[], stack: Stack | undefined): Candidate[] {
  if (stack?.language === 'go' || stack?.language === 'rust') {
    const line = showCommand(stack.build.filter((word) => word !== '--quiet'));
    return [{ line, role: 'build', file: '', uses: [] }];
  }
  // In Python and PHP, to build is to make a package, which no test needs.
  return !stack || stack.language === 'node' ? all.filter(({ role }) => role === 'build') : [];
}

/** A recipe may run one tool on two projects. A tool that CI calls in many ways is taken once. */
function isCovered({ name, uses }: Candidate, gates: readonly Tried[]): boolean {
  if (name && gates.some(({ candidate }) => candidate.name === name && !candidate.isPart && candidate.role !== 'test'))
    return true;
  const done = gates.flatMap(({ candidate }) => candidate.uses);
  const toolOf = (tool: string | undefined): string | undefined => tool?.replace(/^ruff$/, 'ruff check');
  return uses.every((use) =>
    done.some(
      (other) =>
        other.words.join(' ') === use.words.join(' ') || (!name && use.name && toolOf(other.name) === toolOf(use.name)),
    ),
  );
}

function freeName({ role, name, uses }: Candidate, taken: ReadonlyMap<string, unknown>): string {
  const wishes = [role, name, uses[0]?.name?.replaceAll(' ', '-'), `${role}-${taken.size + 1}`];
  return wishes.find((wish) => wish && CHECK_NAME.test(wish) && !isCheckKind(wish) && !taken.has(wish)) ?? '';
}

export async function chooseGates(
  candidates: readonly Candidate[],
  { stack, facts }: { stack: Stack | undefined; facts: ProjectFacts },
  attempt: Attempt,
): Promise<ChosenGates> {
  const builds = await tryUntil(buildCommands(candidates, stack), attempt, (tried) => runs(tried));
  // Keep a build that fails, since the tests would fail without it too.
  const build = builds.find(passes) ?? builds.find(({ candidate }) => candidate.file === '');
  // A suite that runs and is red is still the suite. A narrower one that passes would hide that.
  const tests = await tryUntil(testCommands(candidates, stack, facts), attempt, runs);
  const test = tests.find(runs) ?? tests.find(({ outcome }) => outcome.is !== 'rewrites');

  const gates = [build, test].filter((gate) => gate !== undefined);
  const checkers: Tried[] = [];
  for (const candidate of candidates.filter(({ role }) => role !== 'build' && role !== 'test')) {
    const hasFailed = checkers.filter((tried) => !passes(tried) && runs(tried) && tried.candidate.uses.length === 1);
    if (checkers.length >= MOST_TRIES * 2 || isCovered(candidate, [...gates, ...hasFailed])) continue;
    const tried = await tryOne(candidate, attempt);
    checkers.push(tried);
    if (passes(tried)) gates.push(tried);
  }
  const lint = checkers.find((tried) => passes(tried) && tried.candidate.role === 'lint');
  const checks = new Map<string, Tried>();
  for (const tried of checkers.filter((one) => passes(one) && one !== lint))
    checks.set(freeName(tried.candidate, checks), tried);

  const leftOut: Tried[] = [];
  for (const tried of [...builds.filter((one) => one !== build), ...checkers])
    if (!passes(tried) && !isCovered(tried.candidate, [...gates, ...leftOut])) leftOut.push(tried);
  return { build, test, lint, checks, leftOut: [...tests.filter((one) => !test && one), ...leftOut] };
}
