import { LIMITS } from '../../../core/base/limits.js';
import { invariant, isRefusal, type Refusal, refuse } from '../../../core/base/refusal.js';
import { screenCommand } from '../../../core/base/secrets/secret-commands.js';
import type { Secrets } from '../../../core/base/secrets/secrets.js';
import { decide } from '../../../core/engine/decide.js';
import { fold } from '../../../core/engine/evolve.js';
import { COMMANDS, type Command, type CommandInput } from '../../../core/schema/commands/table.js';
import { type Entry, EVENTS } from '../../../core/schema/events/table.js';
import type { State } from '../../../core/state/model/state.js';
import type { JournalFile } from './file.js';
import { damaged, encodeLine, type Position, START } from './line.js';
import { foldChecked, newCursor, readLines } from './read.js';
import { schemaIssue } from './schemas.js';

/** A journal and its state, kept in sync. Many processes may each have one on the same file. */
export interface Ledger {
  readonly state: State;
  /** Lock, read new lines, decide, append, fsync, unlock. Commands submitted in one tick share the fsync. */
  submit(input: CommandInput): Promise<Refusal | undefined>;
  /** Folds in what other processes have appended. */
  refresh(): void;
  /** Calls back with every new line, from any process, once it is in `state`. Returns a function to unsubscribe. */
  subscribe(listener: (entries: readonly Entry[]) => void): () => void;
  close(): void;
}

export interface Author {
  readonly actor: string;
  readonly secrets: Secrets;
  /** Milliseconds since 1970. */
  now(): number;
}

export interface Batch {
  readonly text: string;
  readonly entries: Entry[];
  readonly state: State | undefined;
}

/** Decides a command and encodes its events, without writing them. */
export function prepareBatch(state: State | undefined, input: CommandInput, author: Author): Batch | Refusal {
  const screened = screenCommand(COMMANDS[input.type].parse(input.data, { jitless: true }), author.secrets);
  if (isRefusal(screened)) return screened;
  const { data } = screened;
  const command = { type: input.type, data, at: author.now(), actor: author.actor } as Command;
  const events = decide(state, command);
  if (isRefusal(events)) return events;

  const stamp = { at: new Date(command.at).toISOString(), actor: command.actor };
  const entries: Entry[] = [];
  let position: Position = state?.last ?? START;
  let text = '';
  for (const [index, event] of events.entries()) {
    const line = encodeLine(event, stamp, events.length - index - 1, position);
    if (Buffer.byteLength(line) >= LIMITS.journalLineBytes) {
      return refuse(
        'bad-input',
        `the ${event.type} event is larger than a journal line may be`,
        'move long texts into spec files',
      );
    }
    // Folded as it will be read, so that the live state cannot differ from a replay.
    const entry: Entry = JSON.parse(line);
    const issue = schemaIssue(EVENTS[entry.type], entry.data, line.length);
    if (issue) throw new Error(`broken invariant: ${[entry.type, ...issue.path].join('.')}: ${issue.message}`);
    entries.push(entry);
    position = entry;
    text += `${line}\n`;
  }
  return { text, entries, state: entries.length > 0 ? fold(entries, state) : state };
}

interface Waiter {
  readonly input: CommandInput;
  resolve(refusal: Refusal | undefined): void;
  reject(error: unknown): void;
}

export function openLedger(file: JournalFile, author: Author, checkedBytes = 0): Ledger {
  const cursor = newCursor();
  const first = foldChecked(file.name, readLines(file, cursor, checkedBytes));
  if (!first) throw damaged(file.name, 1, 'it has no whole first batch');
  let state = first;
  const listeners = new Set<(entries: readonly Entry[]) => void>();
  let waiting: Waiter[] = [];
  let flushing: Promise<void> = Promise.resolve();

  function publish(next: State | undefined, entries: readonly Entry[]): void {
    if (entries.length === 0) return;
    state = invariant(next, 'the run has started');
    for (const listener of listeners) listener(entries);
  }

  function refresh(): void {
    const size = file.size();
    if (size < cursor.offset) throw damaged(file.name, state.last.seq, 'the file was cut short while in use');
    if (size === cursor.offset) return;
    const ahead = { ...cursor };
    const entries = [...readLines(file, ahead)];
    const next = foldChecked(file.name, entries, state);
    Object.assign(cursor, ahead);
    publish(next, entries);
  }

  function commit(group: readonly Waiter[]): void {
    refresh();
    let next: State | undefined = state;
    const outcomes = group.map(({ input }) => {
      const batch = prepareBatch(next, input, author);
      if (!isRefusal(batch)) next = batch.state;
      return batch;
    });
    const batches = outcomes.filter((outcome): outcome is Batch => !isRefusal(outcome));
    const bytes = Buffer.from(batches.map((batch) => batch.text).join(''));
    if (bytes.length > 0) {
      if (file.size() > cursor.offset) file.setAside(cursor.offset);
      file.append(bytes);
      Object.assign(cursor, { offset: cursor.offset + bytes.length, position: next.last });
      publish(
        next,
        batches.flatMap((batch) => batch.entries),
      );
    }
    for (const [index, outcome] of outcomes.entries()) group[index]?.resolve(isRefusal(outcome) ? outcome : undefined);
  }

  async function flush(): Promise<void> {
    const group = waiting;
    waiting = [];
    try {
      await file.locked(() => commit(group));
    } catch (error) {
      for (const waiter of group) waiter.reject(error);
    }
  }

  return {
    get state() {
      return state;
    },
    submit: (input) =>
      new Promise((resolve, reject) => {
        if (waiting.push({ input, resolve, reject }) === 1) flushing = flushing.then(flush);
      }),
    refresh,
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    close: () => file.close(),
  };
}
