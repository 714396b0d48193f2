import { spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import type { FrozenFile } from '../../../core/base/primitives.js';
import { type Configured, parseConfig } from '../../../core/formats/config.js';
import { inferStack, type ProjectFacts } from '../../../core/formats/stacks/stacks.js';
import type { SmallBlobs } from '../../store/journal/blobs.js';
import { configPathOf, type Project } from '../../store/project/project.js';
import { childEnvironment } from '../../system/child-environment.js';
import { readIfPresent, readJsonIfValid } from '../../system/files.js';
import { findProgram } from '../../system/process/find-program.js';
import { Refused, unlessRefused } from '../../system/refused.js';
import { readUserBytes, readUserFile } from '../../system/user-file.js';

const PackageJson = z.object({
  packageManager: z.string().optional(),
  workspaces: z.unknown().optional(),
  scripts: z.record(z.string(), z.string()).optional(),
});

export function projectFacts({ root, env }: Pick<Project, 'root' | 'env'>): ProjectFacts {
  return {
    hasFile: (path) => existsSync(join(root, path)),
    hasProgram: (name) => findProgram(name, env.PATH, root) !== undefined,
    readFile: (path) =>
      existsSync(join(root, path)) && statSync(join(root, path)).isFile() ? readIfPresent(join(root, path)) : undefined,
    filesNamed(name) {
      const args = ['ls-files', '-z', '--cached', '--others', '--exclude-standard', name, `*/${name}`];
      const { stdout } = spawnSync('git', args, { cwd: root, env: childEnvironment(env), encoding: 'utf8' });
      return stdout?.split('\0').filter(Boolean) ?? [];
    },
    packageJson: PackageJson.safeParse(readJsonIfValid(join(root, 'package.json'))).data ?? {},
  };
}

export interface LoadedConfig extends Configured {
  readonly file?: FrozenFile;
}

/** With no config file, the stack is inferred if `infer` allows it. */
export async function loadConfig(project: Project, blobs: SmallBlobs, infer = false): Promise<LoadedConfig> {
  const facts = projectFacts(project);
  const name = configPathOf(project.root);
  if (name) {
    const path = join(project.root, name);
    const configured = unlessRefused(parseConfig(name, readUserFile(path, 'config'), facts, infer));
    return { ...configured, file: { path: name, blob: await blobs.put(readUserBytes(path, 'config')) } };
  }
  if (infer && inferStack(facts)) return unlessRefused(parseConfig('alembic.config.json', '{}', facts, true));
  const hint = `run \`alembic init\`, or write one such as { "stack": "${inferStack(facts) ?? 'node'}" }`;
  throw new Refused(
    'bad-input',
    `there is no alembic.config.json in ${project.root}${infer ? ', and no stack can be inferred' : ''}`,
    hint,
  );
}
