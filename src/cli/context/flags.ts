import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Overrides } from '../../core/schema/values/scope.js';
import { type Budget, FormalBackend, LoopPolicy } from '../../core/schema/values/settings.js';
import type { PlanFlags } from '../../effects/actions/start/plan/plan-files.js';
import { Refused } from '../../effects/system/refused.js';

export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): (typed: string) => number {
  return (typed) => {
    const value = /^\d+$/.test(typed) ? Number(typed) : Number.NaN;
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(
      `Give a whole number from ${min}${max < Number.MAX_SAFE_INTEGER ? ` to ${max}` : ' up'}.`,
    );
  };
}

function dollars(typed: string): number {
  if (/^\d+(?:\.\d+)?$/.test(typed)) return Number(typed);
  throw new InvalidArgumentError('Give an amount such as 5 or 0.50.');
}

/** A flag that would do nothing is refused. */
export function flagNeeds(flag: string, partner: string): Refused {
  return new Refused('bad-input', `${flag} goes with ${partner}`, `add ${partner}, or leave ${flag} out`);
}

export function conflictingFlags(first: string, second: string): Refused {
  return new Refused('bad-input', `${first} and ${second} cannot be given together`, 'leave one out');
}

export const RUN_ID = ['[run]', 'a run id, a unique prefix of one, or `latest` (the default)'] as const;

/** A run that must be named: commands that decide something have no default. */
export const NAMED_RUN = ['<run>', 'a run id, a unique prefix of one, or `latest`'] as const;

export const ANY_RUN = [
  '[run]',
  'a run id, a unique prefix of one, `latest` (the default), a journal file or a bundle',
] as const;

export interface WorkFlags extends PlanFlags {
  dag?: string;
}

/** The flags that tell `run` and `validate` what to work on. */
export function addWorkFlags(command: Command): Command {
  return command
    .argument('[file]', 'a DAG or a plan (default: alembic.dag.yaml, DARE/dare-dag.yaml, then alembic.plan.ts)')
    .option('--dag <file>', 'a DAG, instead of the argument')
    .option('--plan <file>', 'a plan module, instead of the argument')
    .option('--goal <file>', 'what the plan is for (default: GOAL.md beside the plan)')
    .option('--contract <file>', 'the assertions to cover (default: validation-contract.md beside the plan)');
}

export function workFileOf(argument: string | undefined, { dag }: WorkFlags): string | undefined {
  if (argument === undefined || dag === undefined) return argument ?? dag;
  throw new Refused('bad-input', `both ${argument} and --dag ${dag} were given`, 'name one file');
}

/** The names of the options are the keys of `Overrides`. */
export function addVerificationFlags(command: Command): Command {
  return command
    .option('--verify', 'run verification, whatever the config says')
    .option('--no-verify', 'leave it out; this is journalled, and shown wherever the task is')
    .option('--known-failures', 'excuse the tests and lint complaints that fail on the base too')
    .option('--full-mutation', 'mutate all the source, not only the changed lines')
    .option('--formal', 'run the formal gate')
    .option('--no-formal', 'leave the formal gate out')
    .addOption(
      new Option('--formal-backend <name>', 'run the formal gate with this prover').choices(FormalBackend.options),
    );
}

export function addAttemptFlags(command: Command): Command {
  return addVerificationFlags(command)
    .option('--best-of <n>', 'make N candidates, and keep the best that passes', wholeNumber(1))
    .option('--prerank', 'check the most promising candidate first')
    .addOption(new Option('--policy <name>', 'what follows a failed attempt').choices(LoopPolicy.options));
}

/** Only the flags that were given. */
export function overridesOf({
  verify,
  fullMutation,
  formal,
  formalBackend,
  bestOf,
  prerank,
  policy,
  examine,
  knownFailures,
  noBehaviourChange,
}: Overrides): Overrides {
  requireVerifying(verify, {
    '--full-mutation': fullMutation,
    '--formal': formal,
    '--formal-backend': formalBackend,
    '--examine': examine,
    '--no-behaviour-change': noBehaviourChange,
  });
  if (formal === false && formalBackend) throw flagNeeds('--formal-backend', '--formal');
  const given = {
    verify,
    fullMutation,
    formal: formalBackend ? true : formal,
    formalBackend,
    bestOf,
    prerank,
    policy,
    examine,
    knownFailures,
    noBehaviourChange,
  };
  return JSON.parse(JSON.stringify(given));
}

/** `--no-verify` would cancel a check that another flag asks for, and the work would seem to have passed it. */
export function requireVerifying(verify: boolean | undefined, asking: Readonly<Record<string, unknown>>): void {
  const flag = Object.keys(asking).find((name) => asking[name]);
  if (verify === false && flag) throw conflictingFlags(flag, '--no-verify');
}

export interface BudgetFlags {
  budgetUsd?: number;
  budgetTokens?: number;
  taskBudgetUsd?: number;
  taskBudgetTokens?: number;
}

export function addRunBudgetFlags(command: Command): Command {
  return command
    .option('--budget-usd <dollars>', "the run's cap, instead of the config's", dollars)
    .option('--budget-tokens <n>', 'the same in tokens', wholeNumber(0));
}

export function addBudgetFlags(command: Command): Command {
  return addRunBudgetFlags(command)
    .option('--task-budget-usd <dollars>', "each task's cap", dollars)
    .option('--task-budget-tokens <n>', 'the same in tokens', wholeNumber(0));
}

export function budgetOf({
  budgetUsd,
  budgetTokens,
  taskBudgetUsd,
  taskBudgetTokens,
}: BudgetFlags): Budget | undefined {
  if ([budgetUsd, budgetTokens, taskBudgetUsd, taskBudgetTokens].every((cap) => cap === undefined)) return undefined;
  return JSON.parse(
    JSON.stringify({ usd: budgetUsd, tokens: budgetTokens, perTask: { usd: taskBudgetUsd, tokens: taskBudgetTokens } }),
  );
}
