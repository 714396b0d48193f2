import assert from 'node:assert/strict';
import type { Rev } from '../../src/core/base/primitives.js';
import type { AgentInput, ChecksInput, Effect } from '../../src/core/engine/effect-input.js';
import type { CommandInput } from '../../src/core/schema/commands/table.js';
import type { CheckRun } from '../../src/core/schema/events/checks.js';
import type { AgentOutcome } from '../../src/core/schema/values/agent-outcome.js';
import { knownFailuresIn } from '../../src/core/schema/values/base-failures.js';
import type { CheckDefinition } from '../../src/core/schema/values/check-definition.js';
import { stopsChecking } from '../../src/core/schema/values/check-result.js';
import { Refused } from '../../src/effects/system/refused.js';
import { BLOB, outcomeOf } from '../../tests/support/story.js';
import { Git } from './git.js';
import { answerOf, check, edit, examine } from './project.js';
import { Publisher } from './publisher.js';
import type { Behaviour, Scenario } from './scenario.js';

export type Trouble = 'break-effect' | 'lose-effect' | 'rate-limit';

const ANSWER = { prompt: BLOB, answer: BLOB, excerpt: '', cacheKey: 'key', durationMs: 1 };
const SPLIT = {
  subtasks: [
    { id: 'x', prompt: 'one' },
    { id: 'y', prompt: 'two', dependsOn: ['x'] },
  ],
};

/** What effects really did, which the invariants hold against what the journal says. */
export class World {
  readonly git: Git;
  readonly publisher = new Publisher();
  /** `<tree> <kind>`, or `<tree> <command>` for a proof. */
  readonly passed = new Set<string>();
  /** The same, for those that passed in a clean trial. */
  readonly passedClean = new Set<string>();
  /** The tasks whose agents have been told of a failure in a fresh copy, each with the check. */
  readonly reopened = new Map<string, CheckDefinition | undefined>();
  /** The agent calls whose answers reached their driver, each with the epoch of that try. */
  readonly answered = new Map<number, number>();
  /** Befalls the next effect that it can. */
  trouble?: Trouble;
  private calls = new Map<string, number>();
  private edits = 0;
  private readonly latestTries = new Map<number, number>();

  constructor(readonly scenario: Scenario) {
    this.git = new Git(scenario.base === 'green' ? {} : { legacy: scenario.base });
  }

  /** The next edit that the scenario has for a task, by an agent of either kind. */
  work(task: string, from: Rev) {
    const call = this.calls.get(task) ?? 0;
    this.calls.set(task, call + 1);
    const behaviour: Behaviour = this.scenario.tasks[Number(task.slice(1))]?.calls[call] ?? 'good';
    return {
      ...answerOf(behaviour),
      work: edit(this.git, from, task, behaviour, String(++this.edits), this.reopened.get(task)),
    };
  }

  unchanged(rev: Rev) {
    return { rev, patch: BLOB, files: [], lines: 0 };
  }

  carryOut(effect: Effect): CommandInput {
    const { id, epoch, input } = effect;
    const claim = { effect: id, epoch };
    // Landing and publishing happen on the driver's machine, where a try ends those before it. Others may overlap.
    const isOvertaken = ['landing', 'publish'].includes(input.kind) && epoch < (this.latestTries.get(id) ?? 0);
    if (!isOvertaken) this.latestTries.set(id, epoch);
    // Recognising a landing that has happened only reads the branch, and is taken not to fail.
    if (input.kind === 'landing' && this.git.hasLanded(input)) {
      return { type: 'finishLanding', data: { ...claim, rev: this.git.land(input) } };
    }
    if (isOvertaken || this.meets('lose-effect'))
      return { type: 'loseEffect', data: { ...claim, reason: 'the worker is gone' } };
    switch (input.kind) {
      case 'agent':
        return { type: 'finishAgent', data: { ...claim, outcome: this.call(effect, input) } };
      case 'checks':
        return { type: 'finishChecks', data: { ...claim, runs: this.check(input) } };
      case 'merge':
        this.mayBreak();
        return { type: 'finishMerge', data: { ...claim, outcome: this.git.merge(input.base, input.onto, input.work) } };
      case 'sync':
        this.mayBreak();
        return { type: 'finishSync', data: { ...claim, merge: this.git.mergeMain(input) } };
      case 'landing':
        this.mayBreak();
        return { type: 'finishLanding', data: { ...claim, rev: this.git.land(input) } };
      case 'promotion':
        this.mayBreak();
        return { type: 'finishPromotion', data: { ...claim, work: this.unchanged(input.winner) } };
      case 'publish':
        this.mayBreak();
        return { type: 'finishPublishing', data: { ...claim, outcome: this.publisher.publish(input) } };
      default:
        return outcomeOf(effect);
    }
  }

  private meets(trouble: Trouble) {
    if (this.trouble !== trouble) return false;
    this.trouble = undefined;
    return true;
  }

  private mayBreak() {
    if (this.meets('break-effect')) throw new Refused('environment', 'git failed', 'mend it');
  }

  private call({ id, epoch }: Effect, input: AgentInput): AgentOutcome {
    // A driver that was taken for dead may be late with an earlier try.
    assert(epoch < (this.answered.get(id) ?? Infinity), `no finished agent call is repeated (effect ${id})`);
    const free = { ...ANSWER, usage: { usd: 0, tokens: 0 } };
    if (this.meets('rate-limit')) return { ...free, failure: { kind: 'limit', message: 'slow down' } };
    if (this.meets('break-effect')) return { ...free, failure: { kind: 'credentials', message: 'log in' } };
    const paid = { ...ANSWER, usage: { usd: 1, tokens: 100 } };
    if (input.role === 'examiner')
      return { ...paid, ...examine(input.task ?? '', this.git.filesOf(input.from.tree), input.doubts ?? 0) };
    return input.role === 'builder'
      ? { ...paid, ...this.work(input.task ?? '', input.from) }
      : { ...paid, value: SPLIT };
  }

  private check({ checks, clean, subject: { tree } }: ChecksInput): CheckRun[] {
    const runs: CheckRun[] = [];
    for (const [place, { definition, known }] of checks.entries()) {
      if (known) continue;
      const missing = { status: 'errored', summary: 'the tool is missing' } as const;
      const result = this.meets('break-effect') ? missing : check(this.git, definition, tree, clean === true);
      const name = definition.kind === 'proof' ? definition.command : definition.kind;
      const holds = result.status === 'passed' || knownFailuresIn(result).length > 0;
      if (holds) this.passed.add(`${tree} ${name}`);
      if (holds && clean) this.passedClean.add(`${tree} ${name}`);
      runs.push({ check: place, kind: definition.kind, result, durationMs: 1 });
      if (stopsChecking(result)) break;
    }
    return runs;
  }
}
