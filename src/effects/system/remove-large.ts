import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { lstatSync } from 'node:fs';
import { removeTree } from './files.js';

/** For a worktree. `rm` takes half the time of `removeTree`, during which other effects and signals are not held up. */
export async function removeLargeTree(path: string): Promise<void> {
  if (!lstatSync(path, { throwIfNoEntry: false })) return;
  // Whatever it leaves is removed next, or reported.
  await once(spawn('rm', ['-rf', '--', path], { stdio: 'ignore' }), 'exit').catch(() => {});
  removeTree(path);
}
