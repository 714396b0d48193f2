import { existsSync } from 'node:fs';
import type { ChecksInput } from '../../../core/engine/effect-input.js';
import type { Listener, Listeners } from '../../../core/schema/values/sharing.js';
import { tempDirFor } from '../../store/site/cache-dir.js';
import type { EffectContext } from '../../store/site/site.js';
import { canSeeListeners, ephemeralPorts, watchListeners } from '../../system/process/listeners.js';

/** A whole number, and no part of a longer one, of a hash or of a fraction. */
const numberPattern = (ports: readonly number[]): string => `(^|[^0-9A-Za-z.])(${ports.join('|')})([^0-9A-Za-z]|$)`;

/** Finds the files in which each port number appears. */
async function namesOf(
  { site, terms }: EffectContext,
  input: ChecksInput,
  ports: readonly number[],
): Promise<(port: number) => Listener['named']> {
  if (ports.length === 0) return () => undefined;
  const { tree } = input.subject;
  const pattern = numberPattern(ports);
  const [diff, matches] = await Promise.all([
    site.repo.git(['diff-tree', '-r', '-U0', `-G${pattern}`, input.base, tree]),
    site.repo.git(['grep', '-I', '-h', '-o', '-E', '-e', pattern, tree], { accept: [1] }),
  ]);
  const change = [diff.replace(/^[^+].*/gm, ''), JSON.stringify(input.checks)];
  const project = [matches, JSON.stringify([terms.toolchain, site.env])];
  return (port) => {
    const isIn = (text: string): boolean => new RegExp(numberPattern([port]), 'm').test(text);
    if (change.some(isIn)) return 'change';
    return project.some(isIn) ? 'project' : undefined;
  };
}

/** Runs a trial, and says which ports it and the project's other checks and agents listened on meanwhile. */
export async function withPortsWatched<T>(
  context: EffectContext,
  input: ChecksInput,
  trial: () => Promise<T>,
): Promise<{ runs: T; listeners?: Listeners }> {
  const { sandbox } = context.terms;
  // Each program then has a network of its own.
  if (sandbox.enabled && !sandbox.network) return { runs: await trial() };
  if (!canSeeListeners()) return { runs: await trial(), listeners: 'unseen' };

  const ofProject = new Map<string, boolean>();
  const own = new Set<number>();
  const others = new Set<number>();
  const runs = await watchListeners(trial, ({ port, tag }) => {
    const isOurs =
      ofProject.get(tag) ?? (tag.startsWith(`${context.site.runId}.`) || existsSync(tempDirFor(context.site, tag)));
    ofProject.set(tag, isOurs);
    if (isOurs) (tag === context.tag ? own : others).add(port);
  });
  const isEphemeral = ephemeralPorts();
  const nameOf = await namesOf(context, input, [...others]);
  const listeners = {
    own: [...own].map((port) => ({ port, ephemeral: isEphemeral(port) })),
    others: [...others].map((port) => ({ port, ephemeral: isEphemeral(port), named: nameOf(port) })),
  };
  return { runs, listeners };
}
