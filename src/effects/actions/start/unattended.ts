import { plural } from '../../../core/base/text.js';
import type { RunOptions } from '../../../core/schema/values/scope.js';
import type { TaskDefinition } from '../../../core/schema/values/task-definition.js';
import { dagPathOf, type Project } from '../../store/project/project.js';
import { freezeDag, readDareState } from './freeze.js';
import type { Forecast } from './plan/preflight.js';
import type { Draft } from './start.js';

export interface Proposal {
  readonly draft: Draft;
  /** What the run is expected to do. A plan declares its units only while it runs. */
  readonly expected: readonly TaskDefinition[];
  readonly warnings: readonly string[];
  readonly forecast?: Forecast;
}

export async function proposeDagRun(project: Project, dag: string | undefined, options: RunOptions): Promise<Proposal> {
  const read = await freezeDag(project, dagPathOf(project, dag));
  const { warnings, ...frozen } = read;
  // Tasks that DARE left FAILED are tried again.
  const inDare = readDareState(project.root, read).filter(({ status }) => status === 'DONE');
  if (inDare.length > 0)
    warnings.push(`.dare/state.json says that ${inDare.length} tasks are DONE; they are taken as unverified`);
  const [marked] = frozen.imported;
  if (marked)
    warnings.push(
      `${plural(frozen.imported.length, 'task')} marked finished in ${marked.from}: imported, not verified`,
    );
  const imported = [...frozen.imported, ...inDare];
  return { draft: { ...frozen, kind: 'dag', options, imported }, expected: frozen.tasks, warnings };
}
