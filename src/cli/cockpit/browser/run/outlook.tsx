import type { JSX } from 'preact';
import { cleanStanding } from '../../../../core/reports/views/clean-check.js';
import { routeOf } from '../../../../core/schema/values/route.js';
import { budgetStop, runStatus } from '../../../../core/state/selectors/run-status.js';
import { capitalised } from '../parts/format.js';
import { Command, Notice, Sentence } from '../parts/notice.js';
import { toneOf } from '../parts/status.js';
import type { Scene } from './scene.js';

/** Commands that are not suggested, because the page offers the same thing. */
const DONE_HERE = /^alembic (?:approve|log) /;

function standstillIn({ state, journal }: Scene): string | undefined {
  if (state.outcome) return state.outcome.reason;
  if (state.halt) return `${state.halt.message}. ${capitalised(state.halt.hint)}`;
  const clean = cleanStanding(state);
  if (routeOf(state).drivenBy === 'caller')
    return clean && clean.status !== 'passed' ? `clean check: ${clean.detail}` : undefined;
  if (runStatus(state) === 'WAITING') return budgetStop(state);
  return journal.driven ? undefined : 'no process is driving this run';
}

/** Why a run is not progressing, and the command that continues it. */
export function Outlook({ scene }: { scene: Scene }): JSX.Element | null {
  const { id, state, overview, journal, isPresent } = scene;
  const why = isPresent && !journal.damage ? standstillIn(scene) : undefined;
  if (why === undefined) return null;
  const status = runStatus(state);
  const card = overview.runs.find((run) => run.id === id && run.seq === state.last.seq);
  const steps = card?.next.filter((step) => !DONE_HERE.test(step)) ?? [];
  return (
    <Notice tone={status === 'RUNNING' ? 'doubtful' : toneOf(status)}>
      <div class="outlook">
        <p>
          <Sentence text={`${capitalised(why)}.`} />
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
  );
}
