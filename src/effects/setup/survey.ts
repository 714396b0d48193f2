import { basename } from 'node:path';
import { PRESETS } from '../../core/agents/choose.js';
import type { Environment } from '../../core/secrets.js';
import { withTempFolder } from '../files.js';
import { childEnvironment, withProjectTools } from '../process/environment.js';
import { findProgram } from '../process/find-program.js';
import type { Processes } from '../process/processes.js';
import { openProcesses } from '../process/spawn.js';
import type { Project } from '../runs/project.js';

/** The means to look at a project and its machine, outside any run. */
export interface Survey {
  readonly project: Project;
  readonly tempDir: string;
  /** Where a program is, among the project's own tools and on the PATH. It is not run. */
  locate(program: string): string | undefined;
  processes(env?: Environment): Processes;
}

export function withSurvey<T>(project: Project, signal: AbortSignal, use: (survey: Survey) => Promise<T>): Promise<T> {
  const { root } = project;
  const withTools = (env: Environment): Environment => withProjectTools(childEnvironment(env), root, root, false);
  return withTempFolder((tempDir) =>
    use({
      project,
      tempDir,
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
