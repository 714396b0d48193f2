import { plural } from '../../core/base/text.js';
import { graphOf, ranksOf } from '../../core/formats/dag/graph.js';
import { DEFAULT_OPTIONS, type Scope } from '../../core/schema/values/scope.js';
import type { TaskDefinition } from '../../core/schema/values/task-definition.js';
import { freezeDag } from '../../effects/actions/start/freeze.js';
import { chooseWork, type PlanPaths } from '../../effects/actions/start/plan/plan-files.js';
import type { Forecast } from '../../effects/actions/start/plan/preflight.js';
import { readTasks } from '../../effects/actions/start/read-tasks.js';
import { configPathOf, dagPathOf, type Project } from '../../effects/store/project/project.js';
import { projectPath } from '../../effects/system/user-file.js';
import { type Cli, type Define, examples } from '../context/cli.js';
import { EXIT } from '../context/exit-codes.js';
import { addWorkFlags, flagNeeds, type WorkFlags, workFileOf } from '../context/flags.js';
import { describeForecast, forecastReport } from '../render/plan.js';

interface Flags extends WorkFlags {
  agent?: string;
  strict?: boolean;
}

interface Checked {
  readonly path: string;
  readonly tasks: readonly TaskDefinition[];
  readonly warnings: readonly string[];
  /** Absent while the project has no config. */
  readonly scope?: Scope;
  readonly forecast?: Forecast;
  /** Set for another tool's task file. */
  readonly format?: string;
  readonly finished?: readonly string[];
}

async function checkDag(project: Project, given: string | undefined): Promise<Checked> {
  const path = dagPathOf(project, given);
  if (configPathOf(project.root)) {
    const { imported, ...frozen } = await freezeDag(project, path);
    return { path, ...frozen, format: frozen.scope.dag.source?.format, finished: imported.map(({ task }) => task) };
  }
  const { tasks, warnings, settings } = await readTasks(project.root, path);
  const finished = tasks.flatMap(({ definition, alreadyDone }) => (alreadyDone ? definition.id : []));
  return { path, tasks: tasks.map((task) => task.definition), warnings, format: settings.source?.format, finished };
}

async function checkPlan(project: Project, paths: PlanPaths, agent: string | undefined): Promise<Checked> {
  const { proposePlanRun } = await import('../../effects/actions/start/plan.js');
  const { draft, expected, warnings, forecast } = await proposePlanRun(project, paths, { ...DEFAULT_OPTIONS, agent });
  return { path: paths.plan, tasks: expected, warnings, scope: draft.scope, forecast };
}

/** Scripts read `verification.enabled` as a boolean, also where the config leaves it out. */
function asShown(settings: Scope['settings']): Scope['settings'] {
  return { ...settings, verification: { ...settings.verification, enabled: settings.verification.enabled ?? false } };
}

async function validate(cli: Cli, file: string | undefined, flags: Flags): Promise<void> {
  const { project } = cli;
  const work = chooseWork(project, workFileOf(file, flags), flags);
  if (flags.agent !== undefined && !('plan' in work)) throw flagNeeds('--agent', 'a plan');
  const checked = await ('plan' in work ? checkPlan(project, work, flags.agent) : checkDag(project, work.dag));
  const { warnings, scope, forecast, format, finished = [] } = checked;
  for (const warning of warnings) cli.warn(warning);
  const ok = !flags.strict || warnings.length === 0;

  const ranks = ranksOf(graphOf(checked.tasks));
  const tasks = checked.tasks.map((definition, place) => ({ ...definition, rank: ranks.get(place) }));
  const config = scope?.files.config ? ` and ${scope.files.config.path} are` : ' is';
  const summary = forecast
    ? describeForecast(forecast)
    : `${plural(tasks.length, 'task')} in ${plural(new Set(ranks.values()).size, 'rank')}`;
  const details = [format && `read as ${format}`, finished.length > 0 && `${finished.length} finished already`];
  const detail = details.flatMap((text) => (text ? `, ${text}` : [])).join('');
  const advice = scope ? '' : '. There is no config yet: `alembic init` writes one';
  const { toolchain, settings } = scope ?? {};
  const imported = finished.length > 0 ? finished : undefined;
  const document = {
    ok,
    format,
    tasks,
    imported,
    warnings,
    toolchain,
    settings: settings && asShown(settings),
    plan: forecastReport(forecast),
  };
  cli.print(document, () =>
    ok
      ? `${projectPath(project.root, checked.path)}${config} valid: ${summary}${detail}${advice}`
      : `not valid with --strict: ${plural(warnings.length, 'warning')}\nhint: fix them, or leave --strict out`,
  );
  if (!ok) cli.exitWith(EXIT.usage);
}

export const define: Define = (command, cli) => {
  addWorkFlags(command)
    .description('check a DAG or a plan, and the config if there is one, without starting anything')
    .option('--agent <name>', 'the agent that the plan will be run with, if the config names none')
    .option('--strict', 'treat warnings as errors')
    .addHelpText('after', examples('alembic validate tasks.yaml', 'alembic validate alembic.plan.ts'))
    .action((file: string | undefined, flags: Flags) => validate(cli, file, flags));
};
