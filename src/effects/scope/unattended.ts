import type { RunOptions } from '../../core/scope/scope.js';
import type { TaskDefinition } from '../../core/tasks/definition.js';
import type { Forecast } from '../plans/preflight.js';
import { dagPathOf, type Project } from '../runs/project.js';
import type { Draft } from '../runs/start.js';
import { freezeDag, readDareState } from './freeze.js';

export interface Proposal {
  readonly draft: Draft;
  /** What the run is expected to do. A plan declares its units only as it goes. */
  readonly expected: readonly TaskDefinition[];
  readonly warnings: readonly string[];
  readonly forecast?: Forecast;
}

export async function proposeDagRun(project: Project, dag: string | undefined, options: RunOptions): Promise<Proposal> {
  const { warnings, ...frozen } = await freezeDag(project, dagPathOf(project, dag));
  // What DARE left FAILED is simply tried.
  const imported = readDareState(project.root, frozen.tasks).filter(({ status }) => status === 'DONE');
  if (imported.length > 0)
    warnings.push(`.dare/state.json says that ${imported.length} tasks are DONE; they are taken as unverified`);
  return { draft: { ...frozen, kind: 'dag', options, imported }, expected: frozen.tasks, warnings };
}
