import type { JSX } from 'preact';
import { headlineOf } from '../../../../core/reports/summary/headline.js';
import { cleanStanding } from '../../../../core/reports/views/clean-check.js';
import { routeOf } from '../../../../core/schema/values/route.js';
import { baseObstacle } from '../../../../core/state/selectors/base-check.js';
import { budgetStop, runStatus } from '../../../../core/state/selectors/run-status.js';
import { Command, Notice, Sentence } from '../parts/notice.js';
import { toneOf } from '../parts/status.js';
import { BaseMove, useBaseMove } from './base-move.js';
import type { ViewModel } from './view-model.js';

/** Commands that are not suggested, because the page offers the same thing. */
const DONE_HERE = /^alembic (?:approve|log) /;

function standstillIn({ state, journal, disclosures }: ViewModel): string | undefined {
  if (runStatus(state) === 'DONE' && state.kind !== 'forge') return headlineOf(state, disclosures).text;
  if (state.outcome) return state.outcome.reason;
  if (state.halt) return `${state.halt.message}; ${state.halt.hint}`;
  const clean = cleanStanding(state);
  if (routeOf(state).drivenBy === 'caller')
    return clean && clean.status !== 'passed' ? `clean check: ${clean.detail}` : undefined;
  if (runStatus(state) === 'WAITING') return budgetStop(state);
  if (!journal.driven) return 'No process is driving this run';
  const broken = baseObstacle(state)?.result.summary;
  return broken && `The base itself fails, so tasks go one at a time until one lands: ${broken}`;
}

/** Why a run is not progressing, and the command that continues it. */
export function Outlook({ viewModel }: { viewModel: ViewModel }): JSX.Element | null {
  const { id, state, overview, journal, isPresent } = viewModel;
  const base = useBaseMove(viewModel);
  const why = isPresent && !journal.damage ? standstillIn(viewModel) : undefined;
  if (why === undefined) return null;
  const { status } = viewModel;
  const card = overview.runs.find((run) => run.id === id && run.seq === state.last.seq);
  // No merge is advised until the base is known to be where the run left it.
  const steps = (base && !base.moved && card?.next.filter((step) => !DONE_HERE.test(step))) || [];
  return (
    <>
      <Notice tone={status === 'RUNNING' ? 'doubtful' : toneOf(status)}>
        <div class="outlook">
          <p>
            <Sentence text={why.replace(/(?<!\.)$/, '.')} />
          </p>
          {steps.map((step) => {
            const [command = step, remark] = step.split('   ');
            return (
              <span key={step} class="quiet">
                <Command text={command} /> {remark}
              </span>
            );
          })}
        </div>
      </Notice>
      {base?.moved && <BaseMove viewModel={viewModel} moved={base.moved} />}
    </>
  );
}
