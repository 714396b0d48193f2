import { join } from 'node:path';
import type { Environment } from '../../../core/base/secrets/secrets.js';
import { isSecretName } from '../../../core/base/secrets/values.js';
import { readSmallFile } from '../secrets/store.js';
import type { Place } from '../site/site.js';

/** Variables that package managers, and the git under them, read by themselves. */
const OWN_VARIABLES =
  /^(?:(?:NPM_CONFIG|YARN|PNPM|COREPACK|BUN|PIP|PIPENV|UV|POETRY|PDM|CARGO_REGISTRY|CARGO_REGISTRIES|BUNDLE|GIT_CONFIG|GIT_SSL)_.*|COMPOSER_AUTH|GOPRIVATE|GOAUTH|SSH_AUTH_SOCK)$/i;

/** Files in which package managers take a credential from a variable. */
const SETTINGS_FILES = [
  ...['.npmrc', '.yarnrc', '.yarnrc.yml', 'pnpm-workspace.yaml', 'bunfig.toml', '.bunfig.toml'],
  ...['requirements.txt', 'requirements-dev.txt', 'Pipfile', 'pyproject.toml', 'uv.toml', 'pdm.toml'],
  ...['.gitconfig', '.m2/settings.xml', 'nuget.config', 'NuGet.Config'],
];

const VARIABLE = /(?:\$\{?(?:env\.)?|%)([A-Za-z_]\w*)/g;

/**
 * The variables that set-up needs to reach a private registry. It runs install scripts that an agent may have chosen,
 * so it gets no other secret. Settings and scripts are read from the user's checkout, where no spawned agent writes.
 */
export function registryCredentials({ repo, root, env }: Place, command: readonly string[]): Environment {
  const folders = [...new Set([root, repo.top, env.HOME ?? root])];
  const files = folders.flatMap((folder) => SETTINGS_FILES.map((name) => join(folder, name)));
  const userConfig = env.NPM_CONFIG_USERCONFIG ?? env.npm_config_userconfig;
  const scripts = command.map((word) => join(root, word));
  const texts = [...command, ...[...files, ...scripts, ...(userConfig ? [userConfig] : [])].map(readSmallFile)];
  const named = new Set(texts.flatMap((text) => [...text.matchAll(VARIABLE)].map(([, name]) => name)));
  const isNeeded = (name: string): boolean => isSecretName(name) && (named.has(name) || OWN_VARIABLES.test(name));
  return Object.fromEntries(Object.entries(env).filter(([name]) => isNeeded(name)));
}
