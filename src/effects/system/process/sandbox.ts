import { existsSync } from 'node:fs';
import { Refused } from '../refused.js';

export interface Confinement {
  /** All else is read-only. */
  readonly writable: readonly string[];
  /** Read-only, though inside a writable folder. */
  readonly readOnly: readonly string[];
  /** Mounted as empty folders. */
  readonly hidden: readonly string[];
  readonly network: boolean;
}

const BASE = [
  ...['bwrap', '--ro-bind', '/', '/', '--dev', '/dev', '--proc', '/proc', '--unshare-all', '--die-with-parent'],
  // Root would otherwise keep the right to undo the mounts.
  ...['--cap-drop', 'ALL'],
];

export function confine(argv: readonly string[], cwd: string, confinement: Confinement): string[] {
  const mounts = [
    ...confinement.writable.map((path) => ({ path, flags: ['--bind', path, path] })),
    ...confinement.readOnly.map((path) => ({ path, flags: ['--ro-bind', path, path] })),
    ...confinement.hidden.map((path) => ({ path, flags: ['--tmpfs', path] })),
  ];
  // A later mount covers an earlier one, so parents go first.
  const ordered = mounts.filter(({ path }) => existsSync(path)).sort((a, b) => a.path.length - b.path.length);
  const network = confinement.network ? ['--share-net'] : [];
  return [...BASE, ...network, ...ordered.flatMap(({ flags }) => flags), '--chdir', cwd, '--', ...argv];
}

/** A sandbox that is configured but does not work is an error. The run never continues without it. */
export async function requireSandbox(): Promise<void> {
  const { execa } = await import('execa');
  const probe = await execa('bwrap', [...BASE.slice(1), process.execPath, '--version'], { reject: false });
  if (!probe.failed) return;
  throw new Refused(
    'bad-input',
    `"sandbox" is on, but bubblewrap ${probe.exitCode === undefined ? 'is not installed' : `fails: ${probe.stderr}`}`,
    'it needs Linux, the bubblewrap package and unprivileged user namespaces; or set "sandbox": false',
  );
}
