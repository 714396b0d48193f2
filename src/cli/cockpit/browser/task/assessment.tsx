import type { JSX } from 'preact';
import { assessmentOf } from '../../../../core/state/model/coordinated.js';
import type { State } from '../../../../core/state/model/state.js';
import type { Task } from '../../../../core/state/model/task.js';
import { Findings } from '../parts/findings.js';
import { Pill } from '../parts/status.js';

/** The coordinated review of a task's last verdict. It informs, and cannot block. */
export function Assessment({ state, task }: { state: State; task: Task }): JSX.Element | null {
  const review = assessmentOf(state, task);
  if (!review) return null;
  const { grading, inspection, riskTier } = review;
  const findings = (grading ?? inspection).findings.map((remark) => ({ ...remark, rule: remark.sources.join(', ') }));
  return (
    <section>
      <h3>
        Coordinated review, {riskTier} <Pill status={grading?.verdict ?? 'running'} text={grading?.grade} />
      </h3>
      <Findings findings={findings} />
    </section>
  );
}
