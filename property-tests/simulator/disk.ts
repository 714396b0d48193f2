import assert from 'node:assert/strict';
import type { JournalFile } from '../../src/effects/store/journal/file.js';
import type { Line } from '../../src/effects/store/journal/line.js';
import type { Process, Scheduler } from './scheduler.js';

/** What happens to the next write: how many of its bytes reach the disk, and whether the writer survives. */
export interface Mishap {
  kept(length: number): number;
  readonly isFatal: boolean;
}

/** One journal file that many processes share. It finds the whole batches in it without the engine's reader. */
export class Disk {
  bytes = Buffer.alloc(0);
  readonly lines: Line[] = [];
  mishap?: Mishap;
  tornTails = 0;
  private wholeBytes = 0;

  constructor(
    private readonly scheduler: Scheduler,
    private readonly onLine: (line: Line) => void,
  ) {}

  write(bytes: Buffer) {
    assert.equal(this.bytes.length, this.wholeBytes, 'nothing is appended to a torn tail');
    this.bytes = Buffer.concat([this.bytes, bytes]);
    let batch: Line[] = [];
    let end = this.wholeBytes;
    for (const text of bytes.toString().split('\n').slice(0, -1)) {
      const line: Line = JSON.parse(text);
      batch.push(line);
      end += Buffer.byteLength(text) + 1;
      if (line.more > 0) continue;
      this.wholeBytes = end;
      this.lines.push(...batch);
      batch.forEach(this.onLine);
      batch = [];
    }
  }

  openFor(holder: { readonly process: Process }): JournalFile {
    let hasLock = false;
    return {
      name: 'events.jsonl',
      size: () => this.bytes.length,
      read: (offset, length) => this.bytes.subarray(offset, offset + length),
      locked: async (action) => {
        await this.scheduler.turn(holder.process);
        hasLock = true;
        try {
          return action();
        } finally {
          hasLock = false;
        }
      },
      append: (bytes) => {
        assert(hasLock, 'only the holder of the lock appends');
        const { mishap } = this;
        this.mishap = undefined;
        this.write(bytes.subarray(0, mishap?.kept(bytes.length)));
        if (!mishap) return;
        holder.process.alive = !mishap.isFatal;
        throw Object.assign(new Error('no space left on device'), { code: 'ENOSPC' });
      },
      setAside: (offset) => {
        assert(hasLock && offset === this.wholeBytes, 'only a torn tail is set aside, under the lock');
        this.bytes = this.bytes.subarray(0, offset);
        this.tornTails++;
      },
      close() {},
    };
  }
}
