import { clearanceFor } from '../../core/approvals/park.js';
import type { State } from '../../core/state.js';
import type { TaskDefinition } from '../../core/tasks/definition.js';
import { graphOf, ranksOf } from '../../core/tasks/graph.js';
import { listSome, oneLine, showCommand } from '../../core/text.js';
import { table } from './table.js';

export interface PlannedTask {
  readonly id: string;
  readonly title: string;
  readonly rank: number;
  readonly dependsOn: readonly string[];
  readonly proof: readonly string[];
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
        parks: clearanceFor(state, definition)?.reason,
      };
    })
    .sort((a, b) => a.rank - b.rank);
}

/** What a run would do. */
export function renderPlan({ scope, options }: State, tasks: readonly PlannedTask[]): string {
  const { build, test, lint } = scope.toolchain;
  const rows = tasks.map(({ rank, id, title, dependsOn, parks }) => [
    String(rank),
    id,
    listSome(dependsOn, 3) || '-',
    `${title === id ? '' : oneLine(title, 60)}${parks ? ` (parks: ${parks})` : ''}`.trim(),
  ]);
  const verification = (options.overrides.verify ?? scope.settings.verification.enabled) ? 'on' : 'off';
  return [
    oneLine(scope.title),
    table([['RANK', 'TASK', 'AFTER', ''], ...rows]),
    `gates: ${[build, test, ...lint].map(showCommand).join(' → ')}`,
    `verification ${verification}, concurrency ${options.concurrency}`,
  ].join('\n');
}
