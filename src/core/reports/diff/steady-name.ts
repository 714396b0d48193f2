import { trieGet } from '../../base/trie.js';
import type { State } from '../../state/model/state.js';
import { boardForSession } from '../../workflows/council/convene.js';
import { nameOf } from '../../workflows/plans/calls.js';

/** A name for a plan's call that is stable across runs. Its ordinal depends on a race, but its arguments do not. */
export function steadyName(state: State, name: string): { label: string; call?: string } {
  const [first = '', ...rest] = name.split('/');
  const ordinal = Number(/\d+$/.exec(first)?.[0]);
  const isCall = ordinal > 0 && [nameOf(ordinal), boardForSession(nameOf(ordinal))].includes(first);
  const call = isCall ? trieGet(state.plan.calls, ordinal) : undefined;
  if (!call) return { label: name };
  return { label: [`h.${call.hook}`, ...rest].join('/'), call: `${call.fingerprint} ${call.sample ?? 0}` };
}
