import type { Code } from './code.js';

interface Write {
  readonly time: number;
  readonly value: Code | undefined;
}

/**
 * What names stand for at one point of a program. Fields of the current object are bound as `self.field`.
 *
 * Every function, call and row of a table needs a copy, so a copy holds only its own writes. For other names it reads
 * the original as that was at the time.
 */
export class Bindings {
  private readonly writes = new Map<string, Write[]>();
  private time = 0;

  constructor(private readonly origin?: { readonly bindings: Bindings; readonly time: number }) {}

  /** Later changes to either do not show in the other. */
  copy(): Bindings {
    return new Bindings({ bindings: this, time: this.time });
  }

  get(name: string): Code | undefined {
    return this.valueAt(this.time, name);
  }

  set(name: string, value: Code | undefined): void {
    const writes = this.writes.get(name) ?? [];
    writes.push({ time: ++this.time, value });
    this.writes.set(name, writes);
  }

  delete(name: string): void {
    this.set(name, undefined);
  }

  /** Without what it inherits. */
  ownEntries(): [string, Code | undefined][] {
    return [...this.writes.keys()].map((name) => [name, this.get(name)]);
  }

  private valueAt(time: number, name: string): Code | undefined {
    const write = this.writes.get(name)?.findLast((each) => each.time <= time);
    return write ? write.value : this.origin?.bindings.valueAt(this.origin.time, name);
  }
}
