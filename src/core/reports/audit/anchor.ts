import type { Entry } from '../../schema/events/table.js';
import type { Fault } from './rules/rule.js';

/** A hash covers its own line and all before it, but none after. */
export function auditAnchor(
  entries: readonly Entry[],
  hash: string,
): { line?: number; fault?: Fault; caveat?: string } {
  const line = entries.find((entry) => entry.hash.startsWith(hash))?.seq;
  if (line === undefined) {
    const message = `no line has the hash ${hash}: the journal was cut short or rewritten, or is of another run`;
    return { fault: { line: entries.length + 1, rule: 'head', message } };
  }
  return line === entries.length ? { line } : { line, caveat: `--head covers nothing after line ${line}` };
}
