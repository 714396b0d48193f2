import type { JSX } from 'preact';
import type { Opinion } from '../../../../core/schema/events/missions.js';
import { type Milestone, type Mission, unitsOf, type Validation } from '../../../../core/state/model/mission.js';
import { plain } from '../parts/format.js';
import { Mark, Pill } from '../parts/status.js';
import type { ViewModel } from '../run/view-model.js';
import { TaskLinks } from '../task/task-links.js';
import { Step } from './step.js';

function Said({ opinion }: { opinion: Opinion }): JSX.Element {
  const remarks = opinion.verdict === 'invalid' ? [opinion.problem] : opinion.findings;
  const score = opinion.verdict === 'invalid' ? '' : `, ${opinion.score}`;
  return (
    <div>
      <Pill status={opinion.verdict} text={`${opinion.validator}: ${opinion.verdict}${score}`} />
      {remarks.map((remark, index) => (
        <p key={index} class="prose">
          {plain(remark)}
        </p>
      ))}
    </div>
  );
}

function Round({ validation, number }: { validation: Validation; number: number }): JSX.Element {
  return (
    <section class="round">
      <h3>
        Validation {number} of tree <code>{validation.rev.tree.slice(0, 8)}</code>: {validation.verdict ?? 'under way'}
      </h3>
      {validation.opinions.map((opinion, index) => (
        <Said key={index} opinion={opinion} />
      ))}
    </section>
  );
}

function statusOf(milestone: Milestone, { ending }: Mission): string {
  if (milestone.passed) return 'passed';
  if (ending) return milestone.started ? 'failed' : 'not run';
  return milestone.started ? 'running' : 'pending';
}

export function Milestones({ viewModel, mission }: { viewModel: ViewModel; mission: Mission }): JSX.Element {
  const { title, milestones, current, ending } = mission;
  const outcome = ending && (ending.failure === undefined ? 'passed' : 'failed');
  const remark = `${current} of ${milestones.length} milestones`;
  return (
    <Step status={outcome ?? 'running'} kind="Mission" title={title ?? ''} remark={remark} open>
      <ol class="milestones">
        {milestones.map((milestone) => (
          <li key={milestone.id}>
            <Mark status={statusOf(milestone, mission)} />
            <div>
              <strong>{milestone.id}</strong>
              <TaskLinks viewModel={viewModel} ids={unitsOf(milestone)} />
              {milestone.validations.map((validation, index) => (
                <Round key={validation.seq} validation={validation} number={index + 1} />
              ))}
              {milestone.passed?.unjudged && <p class="quiet">No validator was asked: {milestone.passed.unjudged}.</p>}
            </div>
          </li>
        ))}
      </ol>
      {ending?.failure && <p class="prose">{plain(ending.failure)}</p>}
    </Step>
  );
}
