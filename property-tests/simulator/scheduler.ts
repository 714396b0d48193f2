import { setImmediate as settled } from 'node:timers/promises';

/** A simulated process. Once it is dead, nothing that it waits for arrives and nothing that it does has an effect. */
export interface Process {
  readonly name: string;
  alive: boolean;
}

interface Step {
  readonly process: Process | undefined;
  readonly run: () => void;
}

const IDLE_MS = 60_000;

/** Owns the clock, and the order of everything that could happen next. Equal seeds give equal orders. */
export class Scheduler {
  now = Date.UTC(2030, 0, 1);
  steps = 0;
  private work: Step[] = [];
  private timers: Step[] = [];

  constructor(private seed: number) {}

  get waiting() {
    return this.work.length + this.timers.length;
  }

  /** A linear congruential generator, of which only the high bits are used. */
  below(limit: number) {
    this.seed = (Math.imul(this.seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.seed / 2 ** 32) * limit);
  }

  /** Resolves at some later step. Without a process, it does so whoever dies meanwhile. */
  turn(process?: Process) {
    return new Promise<void>((run) => this.work.push({ process, run }));
  }

  /** A timer fires at any time, and surely when nothing else can happen. */
  timer(process: Process, run: () => void) {
    const timer = { process, run };
    this.timers.push(timer);
    return () => {
      this.timers = this.timers.filter((other) => other !== timer);
    };
  }

  /** Lets one thing happen, once the promises from the last have settled. Returns false if nothing can. */
  async step() {
    await settled();
    const canHappen = ({ process }: Step) => process?.alive !== false;
    this.work = this.work.filter(canHappen);
    this.timers = this.timers.filter(canHappen);
    const isIdle = this.work.length === 0;
    const queue = isIdle || (this.timers.length > 0 && this.below(10) === 0) ? this.timers : this.work;
    const [next] = queue.splice(this.below(queue.length), 1);
    this.now += isIdle ? IDLE_MS : 1;
    this.steps++;
    next?.run();
    return next !== undefined;
  }
}
