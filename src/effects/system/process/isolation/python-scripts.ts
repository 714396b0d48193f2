import { closeSync, existsSync, openSync, readFileSync, readSync, realpathSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { pathsIn } from '../../files.js';
import { quoteForShell } from '../../shell/shell.js';
import { findProgram } from '../find-program.js';
import type { Interpreter } from './python-probe.js';
import { escapeRegExp } from './relocate.js';

function startOf(file: string): string {
  try {
    const fd = openSync(file, 'r');
    try {
      const buffer = Buffer.alloc(1024);
      return buffer.toString('utf8', 0, readSync(fd, buffer));
    } finally {
      closeSync(fd);
    }
  } catch {
    return ''; // A folder, or a broken link.
  }
}

/** The script as it must be to run under `python`, if it names the user's interpreter. */
function underPython(file: string, user: Interpreter, python: string): string | undefined {
  const start = startOf(file);
  if (!start.startsWith('#!')) return undefined;
  const [named] = new RegExp(`${escapeRegExp(dirname(user.executable))}/(?:python|pypy)[\\d.]*`).exec(start) ?? [];
  if (!named || !existsSync(named) || realpathSync(named) !== realpathSync(user.executable)) return undefined;
  if (!start.split('\n', 1)[0]?.includes(named)) return readFileSync(file, 'utf8').replaceAll(named, python);
  // A first line cannot hold a long path, or one with spaces.
  return `#!/bin/sh\nexec ${quoteForShell(python)} ${quoteForShell(file)} "$@"\n`;
}

/** Gives `bin` the user's `pytest`, `pip` and the like, which would otherwise run in the user's environment. */
export function borrowScripts(user: Interpreter, bin: string, searchPath: string | undefined): void {
  const folders = new Set(user.scriptDirs);
  for (const file of [...folders].flatMap(pathsIn)) {
    const name = basename(file);
    const script = existsSync(join(bin, name)) ? undefined : underPython(file, user, join(bin, 'python'));
    if (script === undefined) continue;
    const winner = dirname(findProgram(name, searchPath, bin) ?? '');
    if (folders.has(winner) || winner === dirname(user.found)) writeFileSync(join(bin, name), script, { mode: 0o755 });
  }
}
