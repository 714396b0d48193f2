import { isatty } from 'node:tty';

/**
 * Whether the command was started as `nohup` starts it. Node forgets at start-up that SIGHUP was ignored, so this goes
 * by the other thing that `nohup` does: it takes the output off the terminal, and on Linux the input too.
 */
export function outlivesTerminal(): boolean {
  const descriptors = process.platform === 'linux' ? [0, 1, 2] : [1, 2];
  return !descriptors.some((descriptor) => isatty(descriptor));
}
