import { basename } from 'node:path';
import type { Environment } from '../../../core/base/secrets/secrets.js';
import { PRESETS } from '../../../core/schema/values/agent-profile.js';
import type { Project } from '../../store/project/project.js';
import { childEnvironment } from '../../system/child-environment.js';
import { withTempFolder } from '../../system/files.js';
import { withProjectTools } from '../../system/process/environment.js';
import { findProgram } from '../../system/process/find-program.js';
import type { Processes } from '../../system/process/processes.js';
import { openProcesses } from '../../system/process/spawn.js';

/** Tools for inspecting a project and its machine, outside any run. */
export interface Survey {
  readonly project: Project;
  readonly tempDir: string;
  readonly signal: AbortSignal;
  /** Where a program is, among the project's own tools and on the PATH. It is not run. */
  locate(program: string): string | undefined;
  processes(env?: Environment): Processes;
}

export function withSurvey<T>(project: Project, signal: AbortSignal, use: (survey: Survey) => Promise<T>): Promise<T> {
  const { root } = project;
  const withTools = (env: Environment): Environment => withProjectTools(childEnvironment(env), root, root);
  return withTempFolder((tempDir) =>
    use({
      project,
      tempDir,
      signal,
      locate: (program) => findProgram(program, withTools(project.env).PATH, root),
      processes: (env = project.env) =>
        openProcesses({ tag: basename(tempDir), tempDir, signal, environmentFor: () => withTools(env) }),
    }),
  );
}

/** In order of preference. */
export function installedAgents({ locate }: Survey): (typeof PRESETS)[number][] {
  return PRESETS.filter((agent) => locate(agent) !== undefined);
}
