import { AssertionError } from 'node:assert/strict';
import type { CommandInput } from '../../src/core/schema/commands/table.js';
import type { Claim } from '../../src/core/schema/values/claim.js';
import type { Executor, Ports } from '../../src/effects/runtime/driver/drive.js';
import type { Ledger } from '../../src/effects/store/journal/ledger.js';
import type { Answer, Answers } from '../../src/effects/store/runs/answers.js';
import { errorCode } from '../../src/effects/system/files.js';
import { Auditor } from './auditor.js';
import { Client } from './client.js';
import { Disk } from './disk.js';
import type { Scenario } from './scenario.js';
import { type Process, Scheduler } from './scheduler.js';
import { World } from './world.js';

/** One call of the CLI. */
export interface Command extends Process {
  readonly ledger: Ledger;
  readonly ports: Ports;
  readonly interruption: AbortController;
  /** The others take it for dead, as they might a machine that they cannot reach. */
  isPresumedDead?: boolean;
}

/** The processes of one run, each with the real ledger over the shared disk, and ports into the shared world. */
export class Cluster {
  readonly scheduler: Scheduler;
  readonly world: World;
  readonly auditor: Auditor;
  readonly disk: Disk;
  /** Every outcome that the world gave, for delivering again. */
  readonly outcomes: CommandInput[] = [];
  /** The engine would turn a failed assertion into a halt, so it is carried past it. */
  violation?: unknown;
  private readonly commands: Command[] = [];
  private readonly spares: Client[] = [];
  private readonly answers = new Map<string, Answer>();

  constructor(scenario: Scenario) {
    this.scheduler = new Scheduler(scenario.order);
    this.world = new World(scenario);
    this.auditor = new Auditor(this.world);
    this.disk = new Disk(this.scheduler, (line) => this.auditor.read(line));
  }

  get living() {
    return this.commands.filter((command) => command.alive);
  }

  /** Replaying is most of a schedule's cost, so a command takes over the ledger of one that ended well. */
  spawn(main: (command: Command) => Promise<unknown>) {
    const process = { name: `p${this.commands.length + 1}`, alive: true };
    const client = this.spares.pop() ?? new Client(this, process);
    client.passTo(process);
    const command: Command = Object.assign(process, {
      ledger: client.ledger,
      ports: this.portsFor(process),
      interruption: new AbortController(),
    });
    this.commands.push(command);
    main(command)
      .then(() => command.alive && this.spares.push(client))
      .catch((error) => {
        if (errorCode(error) !== 'ENOSPC') this.violation ??= error;
      })
      .finally(() => {
        command.alive = false;
      });
  }

  private portsFor(process: Process): Ports {
    return {
      owner: process.name,
      isAlive: (owner) => this.living.some(({ name, isPresumedDead }) => name === owner && !isPresumedDead),
      execute: this.executorFor(process),
      answers: this.answersFor(process),
      now: () => this.scheduler.now,
      after: (_ms, callback) => this.scheduler.timer(process, callback),
    };
  }

  private answersFor(process: Process): Answers {
    const key = ({ effect, epoch }: Claim) => `${effect}.${epoch}`;
    return {
      keep: (answer) => void (process.alive && this.answers.set(key(answer), answer)),
      find: (claim) => this.answers.get(key(claim)),
      forget: (claim) => void (process.alive && this.answers.delete(key(claim))),
    };
  }

  /** An effect acts at one step and answers at a later one, so its driver can die before, between or after. */
  private executorFor(process: Pick<Command, keyof Process | 'isPresumedDead'>): Executor {
    return async (effect, signal) => {
      await this.scheduler.turn(process);
      signal.throwIfAborted();
      const outcome = this.carryOut(effect);
      await this.scheduler.turn(process);
      const isPaid = outcome.type === 'finishAgent' && outcome.data.outcome.usage.usd === 1;
      if (isPaid && !process.isPresumedDead) this.world.answered.set(effect.id, effect.epoch);
      return outcome;
    };
  }

  private carryOut(effect: Parameters<Executor>[0]) {
    try {
      const outcome = this.world.carryOut(effect);
      this.outcomes.push(outcome);
      return outcome;
    } catch (error) {
      if (error instanceof AssertionError) this.violation ??= error;
      throw error;
    }
  }
}
