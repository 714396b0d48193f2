import { join } from 'node:path';
import { expandCommand, programsIn, SCRIPT_FILES, scriptsIn } from '../../../../core/analysis/suites/scripts.js';
import type { Toolchain } from '../../../../core/schema/values/toolchain.js';
import { readIfPresent } from '../../../system/files.js';

interface ScriptTexts {
  /** The command, with the text of the scripts that it names. */
  readonly command: string;
  /** That and all else that it may run: its shell scripts, tox's commands and the scripts of workspace packages. */
  readonly scripts: string;
}

export function scriptsOf(
  toolchain: Toolchain,
  { dir, files }: { readonly dir: string; readonly files: readonly string[] },
): ScriptTexts {
  const read = (path: string): string => readIfPresent(join(dir, path)) ?? '';
  const command = expandCommand(toolchain.test, new Map(SCRIPT_FILES.map((path) => [path, read(path)])));
  const isUsed = (path: string): boolean =>
    (/\b[nt]ox\b/.test(command) && /^(?:tox\.(?:ini|toml)|noxfile\.py|pyproject\.toml|setup\.cfg)$/.test(path)) ||
    (/\bmake\b/.test(command) && /(?:^|\/)Makefile$/.test(path));
  const programs = programsIn(command).filter((path) => files.includes(path) && /(?:\.(?:ba)?sh|\/[^.]+)$/.test(path));
  const members = files.filter((path) => path.endsWith('/package.json'));
  const memberScripts = members.flatMap((path) => Object.values(scriptsIn(read(path))));
  return {
    command,
    scripts: [command, ...[...programs, ...files.filter(isUsed)].map(read), ...memberScripts].join('\n'),
  };
}
