import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DAG_FILES } from '../../../core/schema/values/scope.js';
import { configPathOf } from '../../store/project/project.js';
import { ensureStateDir } from '../../store/runs/store.js';
import { assetPath } from '../../system/assets.js';
import { errorCode, replaceFile } from '../../system/files.js';
import { projectFacts } from '../start/config.js';
import { type Choices, firstConfig, type Report, showConfig } from './first-config.js';
import type { Survey } from './survey.js';
import { SKILL, STARTER_DAG } from './templates.js';

const SCHEMA = 'config.schema.json';
/** Claude Code reads only the second. The other agents and editors read the first. */
const SKILL_FILES = ['.agents/skills/alembic/SKILL.md', '.claude/skills/alembic/SKILL.md'];

export interface Initialised {
  readonly created: readonly string[];
  readonly kept: readonly string[];
  readonly notes: readonly string[];
}

/**
 * Returns a path to the config's schema that is the same on every machine: in the project's own alembic, or else a copy
 * beside the runs.
 */
function provideSchema(root: string): string {
  const installed = `./node_modules/alembic-engine/docs/${SCHEMA}`;
  if (existsSync(join(root, installed))) return installed;
  replaceFile(join(ensureStateDir(root), SCHEMA), readFileSync(assetPath(`../docs/${SCHEMA}`)));
  return `./.alembic/${SCHEMA}`;
}

/** Returns false if the path exists, even as a broken link. */
function createFile(path: string, content: string): boolean {
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(path, content, { flag: 'wx' });
    return true;
  } catch (error) {
    if (errorCode(error) === 'EEXIST') return false;
    throw error;
  }
}

export async function initProject(survey: Survey, choices: Choices, report: Report): Promise<Initialised> {
  const { root } = survey.project;
  const ownConfig = configPathOf(root);
  const first = ownConfig ? undefined : await firstConfig(survey, choices, report);
  const config = { $schema: provideSchema(root), ...first?.config };
  // Our files take precedence over DARE's, so writing them would hide DARE's.
  const files: [name: string, content: string][] = [
    [ownConfig ?? 'alembic.config.json', showConfig(config, projectFacts(survey.project))],
    [DAG_FILES.find((name) => existsSync(join(root, name))) ?? 'alembic.dag.yaml', STARTER_DAG],
    ...SKILL_FILES.map((name): [string, string] => [name, SKILL]),
  ];
  const created: string[] = [];
  const kept: string[] = [];
  for (const [name, content] of files) (createFile(join(root, name), content) ? created : kept).push(name);
  return { created, kept, notes: first?.notes ?? [] };
}
