import { trieGet } from '../collections/trie.js';
import { sittingFor } from '../gates/councils/convene.js';
import { nameOf } from '../plans/calls.js';
import type { State } from '../state.js';

/** A plan's call goes by its ordinal, which depends on which of its branches got there first. Its arguments do not. */
export function steadyName(state: State, name: string): { label: string; call?: string } {
  const [first = '', ...rest] = name.split('/');
  const ordinal = Number(/\d+$/.exec(first)?.[0]);
  const isCall = ordinal > 0 && [nameOf(ordinal), sittingFor(nameOf(ordinal))].includes(first);
  const call = isCall ? trieGet(state.plan.calls, ordinal) : undefined;
  if (!call) return { label: name };
  return { label: [`h.${call.hook}`, ...rest].join('/'), call: `${call.fingerprint} ${call.sample ?? 0}` };
}
