import { trieGet } from '../collections/trie.js';
import { nameOf, ordinalOf } from '../plans/calls.js';
import type { State } from '../state.js';

/** A plan's call goes by its ordinal, which depends on which of its branches got there first. Its arguments do not. */
export function steadyName(state: State, name: string): { label: string; call?: string } {
  const [first = '', ...rest] = name.split('/');
  const ordinal = ordinalOf(first);
  const call = ordinal > 0 && nameOf(ordinal) === first ? trieGet(state.plan.calls, ordinal) : undefined;
  if (!call) return { label: name };
  return { label: [`h.${call.hook}`, ...rest].join('/'), call: `${call.fingerprint} ${call.sample ?? 0}` };
}
