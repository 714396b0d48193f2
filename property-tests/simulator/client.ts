import assert from 'node:assert/strict';
import type { CommandInput } from '../../src/core/schema/commands/table.js';
import type { Claim } from '../../src/core/schema/values/claim.js';
import { type Ledger, openLedger } from '../../src/effects/store/journal/ledger.js';
import type { Auditor } from './auditor.js';
import type { Disk } from './disk.js';
import type { Process, Scheduler } from './scheduler.js';

/** These are acknowledged without an event when there is nothing to do. */
const MAY_DO_NOTHING = new Set(['resume', 'propose', 'take', 'submit', 'adopt', 'amend', 'recheck']);

interface Surroundings {
  readonly disk: Disk;
  readonly scheduler: Scheduler;
  readonly auditor: Auditor;
}

/** The real ledger on the simulated disk, with each of its acknowledgements held against what is on that disk. */
export class Client {
  readonly ledger: Ledger;
  private readonly author;

  constructor(
    private readonly surroundings: Surroundings,
    public process: Process,
  ) {
    const { disk, scheduler } = surroundings;
    this.author = { actor: process.name, secrets: [], now: () => scheduler.now };
    const [bytes, waiting] = [disk.bytes, scheduler.waiting];
    this.ledger = openLedger(disk.openFor(this), this.author);
    // Every port and every lock begins by asking the scheduler for a turn.
    assert(disk.bytes === bytes && scheduler.waiting === waiting, 'a replay touches no port');

    const { submit } = this.ledger;
    this.ledger.submit = async (order) => {
      const known = disk.lines.length;
      const refusal = await submit(order);
      if (!refusal) this.checkAcknowledged(order, known);
      return refusal;
    };
  }

  passTo(process: Process) {
    this.process = process;
    this.author.actor = process.name;
    this.ledger.refresh();
  }

  private checkAcknowledged(order: CommandInput, knownLines: number) {
    const { disk, auditor } = this.surroundings;
    const { seq, hash } = this.ledger.state.last;
    assert.equal(disk.lines[seq - 1]?.hash, hash, 'a process believes only what is on disk');
    // An order to merge a commit stands on disk already if that merge was opened before.
    const isRepeat =
      order.type === 'sync' &&
      disk.lines.some(
        ({ type, data }) => type === 'sync.finished' && data.opened?.merge.upstream.commit === order.data.commit,
      );
    const isWritten = isRepeat || disk.lines.slice(knownLines).some((line) => line.actor === this.process.name);
    assert(isWritten || MAY_DO_NOTHING.has(order.type), `nothing acknowledged is lost (${order.type})`);
    if (!order.type.startsWith('finish')) return;
    const { effect, epoch } = order.data as Claim;
    assert.equal(epoch, auditor.epochs.get(effect), 'only the latest claim reports an outcome');
  }
}
