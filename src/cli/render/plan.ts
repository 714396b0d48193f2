import { listSome, oneLine, plural, showCommand } from '../../core/base/text.js';
import { graphOf, ranksOf } from '../../core/formats/dag/graph.js';
import { clearanceFor } from '../../core/lifecycle/approvals/park.js';
import { commandsOfGates, gatesOf } from '../../core/schema/values/gates.js';
import type { TaskDefinition } from '../../core/schema/values/task-definition.js';
import type { State } from '../../core/state/model/state.js';
import { findTask } from '../../core/state/selectors/tasks.js';
import type { Forecast } from '../../effects/actions/start/plan/preflight.js';
import { table } from './table.js';

export interface PlannedTask {
  readonly id: string;
  readonly title: string;
  readonly rank: number;
  readonly dependsOn: readonly string[];
  readonly proof: readonly string[];
  /** It was finished before the run, and will not be worked on. */
  readonly imported?: boolean;
  /** Why it will wait for a person before any work. */
  readonly parks?: string;
}

export function plannedTasks(state: State, definitions: readonly TaskDefinition[]): PlannedTask[] {
  const ranks = ranksOf(graphOf(definitions));
  return definitions
    .map((definition, place) => {
      const { id, title, dependsOn, proof = [] } = definition;
      return {
        id,
        title,
        rank: ranks.get(place) ?? 0,
        dependsOn,
        proof,
        imported: findTask(state, id)?.unverified === 'imported' || undefined,
        parks: clearanceFor(state, definition)?.reason,
      };
    })
    .sort((a, b) => a.rank - b.rank);
}

/** The calls of a plan's dry run, and whether it reached the end of the plan. */
export function forecastReport(
  forecast: Forecast | undefined,
): { calls: Forecast['calls']; complete: boolean } | undefined {
  return forecast && { calls: forecast.calls, complete: forecast.isComplete };
}

export function describeForecast({ calls, units, isComplete }: Forecast): string {
  const counts = ['agent', 'council', 'mission'].map((hook) => {
    const count = calls.filter((call) => call.hook === hook).length;
    return plural(count, hook === 'agent' ? 'agent call' : hook);
  });
  const rest = isComplete ? '' : '; what follows cannot be known before the run';
  return `${counts.join(', ')}, ${plural(units.length, 'unit')}${rest}`;
}

/** What a run would do. */
export function renderPlan({ scope, options }: State, tasks: readonly PlannedTask[], forecast?: Forecast): string {
  const rows = tasks.map(({ rank, id, title, dependsOn, parks, imported }) => [
    String(rank),
    id,
    listSome(dependsOn, 3) || '-',
    `${title === id ? '' : oneLine(title, 60)}${imported ? ' (imported as finished)' : parks ? ` (parks: ${parks})` : ''}`.trim(),
  ]);
  const { enabled, antiTamper } = scope.settings.verification;
  const chosen = options.overrides.verify ?? enabled;
  const byDefault = chosen === undefined && antiTamper.enabled ? 'of existing tests only' : 'off';
  const verification = chosen ? 'on' : byDefault;
  return [
    oneLine(scope.title),
    ...(forecast ? [`rehearsed: ${describeForecast(forecast)}`] : []),
    ...(forecast && rows.length === 0 ? [] : [table([['RANK', 'TASK', 'AFTER', ''], ...rows])]),
    `gates: ${commandsOfGates(gatesOf(scope.toolchain)).map(showCommand).join(' → ')}`,
    `verification ${verification}, concurrency ${options.concurrency}`,
  ].join('\n');
}
