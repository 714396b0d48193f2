import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { quoteForShell } from '../../../../system/shell/shell.js';
import { type Invocation, type SuiteRun, withOptions } from './runner.js';

/**
 * Puts a shell script before `program` on the PATH, which reaches it behind make or any other script. `body` may change
 * the arguments and the environment, and the real program then runs. `$own_path` is the PATH without the shims.
 */
export function withShim(invocation: Invocation, folder: string, program: string, body: string): Invocation {
  const bin = join(folder, 'bin');
  const script = `#!/bin/sh
bin=${quoteForShell(bin)}
case $PATH in *"$bin":*) own_path=\${PATH%%"$bin":*}\${PATH#*"$bin":} ;; *) own_path=$PATH ;; esac
real=$(PATH=$own_path; command -v ${program}) || { echo '${program}: not found' >&2; exit 127; }
# A version manager may look for the program on the PATH again.
[ "$ALEMBIC_SHIM" = $$ ] && PATH=$own_path
export ALEMBIC_SHIM=$$
${body}
exec "$real" "$@"
`;
  mkdirSync(bin, { recursive: true });
  writeFileSync(join(bin, program), script, { mode: 0o755 });
  return { ...invocation, searchFirst: { ...invocation.searchFirst, PATH: bin } };
}

/** Shell code that drops every argument but the flags that say how to build. `valued` are those that take a value. */
export function keepOnlyFlags(plain: readonly string[], valued: readonly string[]): string {
  return `is_value=
for arg; do
  shift
  if [ "$is_value" ]; then set -- "$@" "$arg"; is_value=; continue; fi
  case $arg in
    ${valued.join('|')}) set -- "$@" "$arg"; is_value=1 ;;
    ${[...plain, ...valued.map((flag) => `${flag}=*`)].join('|')}) set -- "$@" "$arg" ;;
  esac
done`;
}

/**
 * Adds options to a variable that `programs` read. If the project's scripts name it, they may replace our value, or
 * drop their default because it is set. The options are then added as each program starts.
 */
export function withOptionsFor(
  programs: readonly string[],
  invocation: Invocation,
  { folder, scripts }: Pick<SuiteRun, 'folder' | 'scripts'>,
  variable: string,
  options: readonly string[],
): Invocation {
  if (!scripts.includes(variable)) return withOptions(invocation, variable, options);
  const ours = quoteForShell(options.join(' '));
  const body = `case $${variable} in *${ours}*) ;; *) export ${variable}="$${variable} "${ours} ;; esac`;
  const start = givesDefault(scripts, variable) ? invocation : withOptions(invocation, variable, options);
  return programs.reduce((soFar, program) => withShim(soFar, folder, program, body), start);
}

/** As `NAME ?= value` does in a Makefile, and `${NAME:-value}` in a shell. */
const givesDefault = (scripts: string, variable: string): boolean =>
  new RegExp(String.raw`\b${variable}\s*\?=|\$\{${variable}:?[-=][^}]|ifn?def ${variable}`).test(scripts);
