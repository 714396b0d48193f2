import assert from 'node:assert/strict';
import type { EventData } from '../../src/core/schema/events/table.js';
import { stopsChecking } from '../../src/core/schema/values/check-result.js';
import type { Budget } from '../../src/core/schema/values/settings.js';
import type { TaskDefinition } from '../../src/core/schema/values/task-definition.js';
import type { Line } from '../../src/effects/store/journal/line.js';
import { filesThatAre, isFaulty, isGreen, newSuspects, check as runCheck } from './project.js';
import type { World } from './world.js';

interface TaskFacts {
  definition: TaskDefinition;
  isDone?: boolean;
  isParked?: boolean;
  isCleared?: boolean;
  isWaived?: boolean;
  /** The submitted trees that an examiner was asked about since the last attempt or amendment, and its last word. */
  asked?: string[];
  isAccepted?: boolean;
  /** The trees before and after each of its landings. */
  landings?: { before: string; after: string }[];
  /** The tree under its work in its last trial for landing. */
  checkedOn?: string;
  spent: number;
}

/** Checks each line as it reaches the disk. It keeps its own naive books, and shares no code with the engine. */
export class Auditor {
  readonly tasks = new Map<string, TaskFacts>();
  spent = 0;
  private seq = 0;
  private head: string;
  private budget: Budget = {};
  private defaultTier = 'T1';
  private isExamined = false;
  private isCancelled = false;
  private isInDoubt = false;
  /** The tree of the latest merge that git made alone, which needs no examiner. */
  private plainMerge?: string;
  readonly epochs = new Map<number, number>();
  private readonly settled = new Set<number>();
  private readonly calls = new Map<number, string | undefined>();
  /** Checks and agent calls: whether each is a clean trial, and those that are under way. */
  private readonly isClean = new Map<number, boolean>();
  private readonly underWay = new Set<number>();
  private readonly finishedCalls = new Set<string | undefined>();

  constructor(private readonly world: World) {
    this.head = world.git.base.tree;
  }

  read(line: Line) {
    assert.equal(line.seq, ++this.seq, 'seq has no gaps');
    assert(!this.isCancelled || line.type === 'task.landed', `a cancelled run does no more (${line.type})`);
    if ('effect' in line.data && line.data.effect !== undefined) this.readEffect(line, line.data.effect);
    this.readSpending(line);
    this.readTask(line);
    this.readConsent(line);
    this.readCompany(line);
    if (line.type === 'run.cancelled') this.isCancelled = true;
    if (line.type === 'run.finished' && line.data.status === 'DONE') {
      assert(
        [...this.tasks.values()].every((task) => task.isDone),
        'a run is DONE only if all its tasks are',
      );
      this.requireCleanPass();
    }
  }

  /** For a run that is DONE. */
  requireCleanPass() {
    const proofs = [...this.tasks.values()].flatMap(({ definition }) => definition.proof ?? []);
    for (const name of ['build', 'test', 'lint', ...proofs]) {
      assert(
        this.world.passedClean.has(`${this.head} ${name}`),
        `DONE implies a passing clean trial of the final tree (${name})`,
      );
    }
  }

  private readCompany({ type, data, seq }: Line) {
    if (type === 'agent.requested') this.isClean.set(seq, false);
    if (type === 'checks.requested') this.isClean.set(seq, data.clean === true);
    if (!('effect' in data) || data.effect === undefined || !this.isClean.has(data.effect)) return;
    if (type === 'effect.claimed') this.underWay.add(data.effect);
    else this.underWay.delete(data.effect);
    const hasClean = [...this.underWay].some((effect) => this.isClean.get(effect));
    assert(!hasClean || this.underWay.size === 1, 'a clean trial runs alone');
  }

  private requireBlame({ landings = [], definition }: TaskFacts, { check }: EventData<'task.reopened'>) {
    const fails = (tree: string) => check !== undefined && stopsChecking(runCheck(this.world.git, check, tree, true));
    const isOwnProof = check?.kind === 'proof' && definition.proof?.includes(check.command);
    assert(fails(this.head), 'a task is reopened only if the final tree fails in a fresh copy');
    assert(
      landings.some(({ before, after }) => fails(after) && (isOwnProof || !fails(before))),
      `the task that is reopened is one whose landing broke the check (${definition.id})`,
    );
  }

  private task(id: string | undefined) {
    return this.tasks.get(id ?? '') ?? ({ spent: 0 } as TaskFacts);
  }

  private readEffect(line: Line, effect: number) {
    assert(!this.settled.has(effect), `an effect has one outcome (${line.type} of ${effect})`);
    if (line.type === 'effect.claimed') {
      assert.equal(line.data.epoch, (this.epochs.get(effect) ?? 0) + 1, 'each epoch is claimed once');
      this.epochs.set(effect, line.data.epoch);
    } else if (line.type !== 'effect.deferred') {
      this.settled.add(effect);
    }
  }

  private readSpending({ type, data, seq }: Line) {
    if (type === 'budget.changed') this.budget = data.budget;
    if (type === 'effect.claimed' && this.calls.has(data.effect)) {
      assert(this.spent < (this.budget.usd ?? Infinity), "no call starts past the run's budget");
    }
    if (type === 'agent.requested') {
      const call = data.role === 'builder' ? `${data.task} ${data.attempt} ${data.candidate}` : undefined;
      this.calls.set(seq, call);
      if (!call) return;
      assert(!this.finishedCalls.has(call), `no finished agent call is asked for again (${call})`);
      assert(
        this.task(data.task).spent < (this.budget.perTask?.usd ?? Infinity),
        "no attempt starts past its task's budget",
      );
    }
    if (type === 'agent.finished') {
      this.finishedCalls.add(this.calls.get(data.effect));
      this.spent += data.outcome.usage.usd ?? 0;
      this.task(data.task).spent += data.outcome.usage.usd ?? 0;
    }
    if (type === 'attempt.voided') {
      for (const candidate of [1, 2]) this.finishedCalls.delete(`${data.task} ${data.attempt} ${candidate}`);
    }
  }

  private readConsent({ type, data }: Line) {
    const { publisher } = this.world;
    if (type === 'run.started') publisher.hasConsent = data.options.confirmed;
    if (type === 'publish.finished') this.isInDoubt = data.outcome.is === 'unknown';
    if (type !== 'approval.granted' || data.gate !== 'publish') return;
    publisher.hasConsent = true;
    if (this.isInDoubt && data.reason !== '--yes') publisher.repeatsAllowed++;
  }

  private readTask({ type, data }: Line) {
    const task = this.task('task' in data ? data.task : undefined);
    switch (type) {
      case 'tasks.declared':
        for (const definition of data.tasks) this.tasks.set(definition.id, { definition, spent: 0 });
        return;
      case 'task.amended':
        return void Object.assign(task, { definition: data.definition, isCleared: false });
      case 'task.removed':
        return void this.tasks.delete(data.task);
      case 'sync.finished':
        this.plainMerge = data.opened?.merge.conflicts.length === 0 ? data.opened.merge.rev.tree : this.plainMerge;
        return;
      case 'task.reset':
        return void Object.assign(task, { isDone: false, isParked: false });
      case 'task.reopened':
        if (data.check) this.requireBlame(task, data);
        else assert(task.isDone, 'only a DONE task is reworked');
        this.world.reopened.set(data.task, data.check);
        task.isDone = false;
        return;
      case 'approval.requested':
      case 'approval.withdrawn':
        task.isParked = type === 'approval.requested';
        return;
      case 'approval.granted':
        task.isParked = false;
        task.isCleared ||= data.kind === 'tier';
        task.isWaived ||= data.kind === 'finding';
        return;
      case 'scope.amended':
        this.defaultTier = data.scope.settings.defaultTier;
        for (const other of this.tasks.values()) other.asked = [];
        return;
      case 'attempt.started':
        task.asked = [];
        assert((task.definition.tier ?? this.defaultTier) !== 'T4' || task.isCleared, 'no T4 work starts unapproved');
        return this.requireFree(task);
      case 'run.started':
        this.isExamined = data.scope.settings.verification.examiner?.enabled === true;
        return;
      case 'examination.started': {
        const question = `${data.tree} ${data.ask} ${data.doubts.length}`;
        assert(!task.asked?.includes(question), 'restacking does not ask the examiner again');
        return void Object.assign(task, { asked: [...(task.asked ?? []), question], isAccepted: false });
      }
      case 'examination.finished':
        task.isAccepted = data.result.outcome === 'accepted';
        return;
      case 'checks.requested':
        if (data.purpose === 'landing') task.checkedOn = data.base;
        return;
      case 'verdict.reached':
        assert(
          data.trial === undefined || task.checkedOn === this.head,
          'a task is judged on what has landed, and no more',
        );
        return;
      case 'task.landed':
        this.requireFree(task);
        this.requireEvidence(task, data);
        task.isDone = true;
        task.landings = [...(task.landings ?? []), { before: this.head, after: data.rev.tree }];
        this.head = data.rev.tree;
    }
  }

  private requireFree({ definition, isParked, isDone }: TaskFacts) {
    const { id, dependsOn } = definition;
    const parts = [...this.tasks.values()].filter((other) => other.definition.parent === id);
    const parents = [...dependsOn.map((parent) => this.task(parent)), ...parts];
    assert(
      parents.every((parent) => parent.isDone),
      `nothing starts or lands before its parents are DONE (${id})`,
    );
    assert(!isParked, `no parked work starts (${id})`);
    assert(!isDone, `a DONE task is not done again (${id})`);
  }

  private requireEvidence({ definition, isWaived, isAccepted }: TaskFacts, { rev }: EventData<'task.landed'>) {
    const { git, passed } = this.world;
    for (const name of ['build', 'test', 'lint', ...(definition.proof ?? [])]) {
      assert(passed.has(`${rev.tree} ${name}`), `nothing is DONE without evidence for the landed tree (${name})`);
    }
    assert(isGreen(git.filesOf(rev.tree)), 'a red tree never lands');
    assert.deepEqual(filesThatAre('marked', git.filesOf(rev.tree)), [], 'conflict markers never land');
    const { knownFailures, examined } = this.world.scenario;
    const isExcused = knownFailures || examined || [...this.tasks.values()].some((task) => task.isWaived);
    assert(git.filesOf(rev.tree).legacy !== 'known' || isExcused, 'a known failure lands only if somebody allows it');
    const suspects = newSuspects(git.filesOf(this.head), git.filesOf(rev.tree));
    assert(suspects.length === 0 || isWaived || isAccepted, 'suspect work lands only on a waiver or a ruling');
    const isSound = isAccepted && !isFaulty(definition.id, git.filesOf(rev.tree));
    assert(
      !this.isExamined || rev.tree === this.plainMerge || isSound || isWaived,
      'work that the examiner did not accept lands only on a waiver',
    );
    assert.equal(git.branch.at(-1)?.commit, rev.commit, 'what the journal calls landed is on the branch');
  }
}
