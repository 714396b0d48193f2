import { mayPinRuntime, runtimeMismatch } from '../../../../core/analysis/commands/runtimes.js';
import { readIfPresent } from '../../../system/files.js';
import type { CheckContext } from './context.js';
import { probe } from './tool-runs.js';

const PROGRAMS = { node: ['node'], python: ['python', 'python3'] } as const;

/** A clause that says so, if the gates run on another Node or Python than the project names. */
export async function wrongRuntime({
  toolchain,
  trees,
  tree,
  dir,
  processes,
}: CheckContext): Promise<string | undefined> {
  const texts = await trees.readMany(tree, (await trees.list(tree)).filter(mayPinRuntime));
  const name = toolchain.language ?? (texts.has('package.json') ? 'node' : 'python');
  if (texts.size === 0 || (name !== 'node' && name !== 'python')) return undefined;
  for (const program of PROGRAMS[name]) {
    const { code, logFile } = await probe([program, '--version'], dir, processes);
    const version = code === 0 ? /\d+\.\d+\.\d+/.exec(readIfPresent(logFile) ?? '')?.[0] : undefined;
    if (version) return runtimeMismatch(name, version, texts);
  }
  return undefined;
}
