import type { Argv } from '../../base/primitives.js';
import type { Language, Toolchain } from '../../schema/values/toolchain.js';
import type { ProjectFacts } from './stacks.js';
import { uvSyncFlags } from './uv.js';

const INSTALLERS: readonly { lockFile: string; language: Language; command: string }[] = [
  { lockFile: 'pnpm-lock.yaml', language: 'node', command: 'pnpm install --frozen-lockfile' },
  { lockFile: 'yarn.lock', language: 'node', command: 'yarn install --frozen-lockfile' },
  { lockFile: 'bun.lock', language: 'node', command: 'bun install --frozen-lockfile' },
  { lockFile: 'bun.lockb', language: 'node', command: 'bun install --frozen-lockfile' },
  { lockFile: 'package-lock.json', language: 'node', command: 'npm ci --no-audit --no-fund' },
  { lockFile: 'npm-shrinkwrap.json', language: 'node', command: 'npm ci --no-audit --no-fund' },
  { lockFile: 'uv.lock', language: 'python', command: 'uv sync' },
  { lockFile: 'poetry.lock', language: 'python', command: 'poetry install --no-interaction' },
  { lockFile: 'composer.lock', language: 'php', command: 'composer install --no-interaction' },
];

export const LOCK_FILES: readonly string[] = INSTALLERS.map((installer) => installer.lockFile);

const programOf = (command: string): string => command.split(' ')[0] ?? '';

/** Python's gates run on the user's packages where there is no set-up, so they can go on without a new installer. */
export function absentInstallers(facts: Pick<ProjectFacts, 'hasFile' | 'hasProgram'>): string[] {
  const unused = INSTALLERS.filter(({ language, lockFile }) => language === 'python' && !facts.hasFile(lockFile));
  return unused.map(({ command }) => programOf(command)).filter((program) => !facts.hasProgram(program));
}

/** What prepares a fresh worktree that has these lock files. */
export function setupCommand(
  toolchain: Partial<Toolchain>,
  lockFiles: readonly string[],
  pyproject: () => string = () => '',
): Argv | undefined {
  if (toolchain.setup) return toolchain.setup.length > 0 ? toolchain.setup : undefined;
  const installer = INSTALLERS.find(
    ({ lockFile, language, command }) =>
      language === toolchain.language &&
      lockFiles.includes(lockFile) &&
      !toolchain.absentInstallers?.includes(programOf(command)),
  );
  const command = installer?.command.split(' ');
  if (command?.[0] !== 'uv') return command;
  // `uv run` follows the manifest, but removes no package that only an outdated lock file has. So set-up must follow
  // the manifest too, unless a gate keeps to the lock file.
  const { build = [], test = [], lint = [], checks = [] } = toolchain;
  const gates = [build, test, ...lint, ...checks.map(({ argv }) => argv)].flat().join(' ');
  return [...command, ...(/--(?:frozen|locked)\b/.test(gates) ? ['--frozen'] : []), ...uvSyncFlags(pyproject())];
}
