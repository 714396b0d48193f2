// From a project's files, and trials on a fresh copy, to the keys of its config.
import type { Argv } from '../../base/primitives.js';
import { oneLine, showCommand } from '../../base/text.js';
import type { StackChoice } from '../../formats/stacks/resolve.js';
import { type ProjectFacts, STACKS, type Stack } from '../../formats/stacks/stacks.js';
import { findCandidates } from './candidates.js';
import { type Attempt, type ChosenGates, chooseGates, type Tried } from './choose.js';
import type { Outcome } from './outcome.js';
import { type Setup, setupsFor } from './setups.js';
import { openUnfolder } from './unfold.js';

/** Makes a fresh copy with that set-up. If the set-up fails, it returns why. */
export type WithCopy = (setup: Setup, use: (attempt: Attempt) => Promise<ChosenGates>) => Promise<ChosenGates | string>;

export interface Inferred {
  readonly choice: Pick<StackChoice, 'stack' | 'gates' | 'checks' | 'setup'>;
  /** For a person: what was chosen and from where, and what was left out and why. */
  readonly notes: readonly string[];
}

const UNTRIED: Outcome = { is: 'passes', why: 'was not tried' };
const BEST_FIRST: readonly (Outcome['is'] | undefined)[] = ['passes', 'too-slow', 'fails', 'cannot-run', undefined];

const rankOf = ({ test }: ChosenGates): number => BEST_FIRST.indexOf(test?.outcome.is);
const shown = ({ argv }: Tried): string => oneLine(showCommand(argv), 120);

function describe(name: string, tried: Tried | undefined): string {
  if (!tried) return `${name}: none`;
  const { candidate, outcome } = tried;
  return `${name}: ${shown(tried)} (${candidate.file && `from ${candidate.file}; `}it ${oneLine(outcome.why)})`;
}

/** What `npm test` would do that a gate must not. */
function harmOfTestScript(facts: ProjectFacts, stack: Stack | undefined): string | undefined {
  return (
    stack &&
    openUnfolder(facts)
      .usesOf(showCommand(stack.test))
      .find(({ harm }) => harm)?.harm
  );
}

function written(gates: ChosenGates, setup: Setup, name: string | undefined, facts: ProjectFacts): Inferred {
  const { build, test, lint, checks, leftOut } = gates;
  const stack = STACKS.get(name ?? '')?.(facts);
  // Where the stack's command is a script, it would only clutter the config.
  const argvOf = (tried: Tried): Argv | undefined =>
    tried.candidate.file === '' && tried.argv[0] === 'sh' ? undefined : tried.argv;
  // With no `gates.test`, the stack's test command would run. Without the stack, the config is refused instead.
  const isUnfit =
    !test && (harmOfTestScript(facts, stack) || leftOut.some(({ candidate }) => candidate.role === 'test'));
  const choice = {
    stack: isUnfit ? undefined : name,
    setup,
    gates: { build: build ? argvOf(build) : [], test: test && argvOf(test), lint: lint?.argv ?? [] },
    checks: checks.size > 0 ? Object.fromEntries([...checks].map(([check, { argv }]) => [check, argv])) : undefined,
  };
  const notes = [
    `stack: ${name ?? 'none'}`,
    ...(setup ? [`setup: ${showCommand(setup) || 'none'}`] : []),
    describe('build', build),
    test
      ? describe('test', test)
      : 'test: none was found that only runs the tests; name one as "gates.test" in the config',
    describe('lint', lint),
    ...[...checks].map(([check, tried]) => describe(`check ${check}`, tried)),
    ...leftOut.map((tried) => `left out: ${shown(tried)}, which ${oneLine(tried.outcome.why)}`),
  ];
  return { choice, notes };
}

/** Tries the next set-up while the tests do not pass, since they may lack a package. */
export async function inferCommands(
  facts: ProjectFacts,
  name: string | undefined,
  withCopy: WithCopy,
): Promise<Inferred> {
  const stack = STACKS.get(name ?? '')?.(facts);
  const candidates = findCandidates(facts);
  const choose = (attempt: Attempt): Promise<ChosenGates> => chooseGates(candidates, { stack, facts }, attempt);
  const setups = setupsFor(facts, stack?.language);
  const failures: string[] = [];
  let best: { gates: ChosenGates; setup: Setup } | undefined;
  for (const setup of setups) {
    const gates = await withCopy(setup, choose);
    if (typeof gates === 'string') failures.push(gates);
    // Ignore the lock file only if the tests then run.
    else if (setup?.length === 0 && rankOf(gates) >= BEST_FIRST.indexOf('cannot-run')) continue;
    else if (!best || rankOf(gates) < rankOf(best.gates)) best = { gates, setup };
    if (best && rankOf(best.gates) <= BEST_FIRST.indexOf('too-slow')) break;
  }
  const { choice, notes } = best
    ? written(best.gates, best.setup, name, facts)
    : written(await choose(async () => UNTRIED), setups[0], name, facts);
  return {
    choice,
    notes: [...notes, ...[...new Set(failures)].map((why) => `${best ? 'note' : 'nothing was tried'}: ${why}`)],
  };
}
