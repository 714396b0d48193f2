import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { quoteForShell } from '../../../../system/shell/shell.js';
import type { Invocation } from './runner.js';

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
