import './plan.css';
import type { JSX } from 'preact';
import { dictValues } from '../../../../core/base/dict.js';
import { isCaveat } from '../../../../core/reports/summary/caveats.js';
import { needsPerson, stopsChecking } from '../../../../core/schema/values/check-result.js';
import { findCouncilSession, RUN_SESSION } from '../../../../core/state/model/council.js';
import { findPending } from '../../../../core/state/model/effect.js';
import { publicationOf } from '../../../../core/state/model/publishing.js';
import type { Trial } from '../../../../core/state/model/trial.js';
import { inOrder } from '../../../../core/state/model/workflows.js';
import { trialAt } from '../../../../core/state/selectors/trials.js';
import { stageStatuses } from '../../../../core/workflows/stages/status.js';
import type { ViewModel } from '../run/view-model.js';
import { Disclosures } from '../task/disclosures.js';
import { TrialChecks } from '../task/trial.js';
import { Calls } from './calls.js';
import { Council } from './council.js';
import { Gates } from './gates.js';
import { Publishing } from './publishing.js';
import { Step } from './step.js';

function statusOfTrial({ state }: ViewModel, { id, evidence, finished }: Trial): string {
  const results = evidence.flatMap((one) => one?.result ?? []);
  if (results.some(stopsChecking)) return 'failed';
  if (!finished) return findPending(state, id) ? 'running' : 'not run';
  return results.some(needsPerson) ? 'suspect' : 'passed';
}

/** What a run does besides its tasks, in order: the council, the plan's calls, the checks of the whole, publishing. */
export function Plan({ viewModel }: { viewModel: ViewModel }): JSX.Element {
  const { state } = viewModel;
  const opening = findCouncilSession(state, RUN_SESSION);
  const referrals = inOrder(state.workflows.councilSessions).filter(({ referral }) => referral);
  const trials = dictValues(state.runTrials)
    .map((id) => trialAt(state, id))
    .sort((a, b) => a.id - b.id);
  const publication = publicationOf(state);
  const gates = stageStatuses(state);
  return (
    <div class="page stack">
      <Gates gates={gates} />
      <Disclosures viewModel={viewModel} of={viewModel.disclosures.filter(isCaveat)} />
      <ol class="plan">
        {opening && <Council sitting={opening} />}
        <Calls viewModel={viewModel} />
        {referrals.map((sitting) => (
          <Council key={sitting.sitting} sitting={sitting} />
        ))}
        {trials.map((trial) => (
          <Step key={trial.id} status={statusOfTrial(viewModel, trial)} kind="Checks" title={trial.name ?? ''}>
            <TrialChecks viewModel={viewModel} trial={trial} />
          </Step>
        ))}
        {publication && <Publishing gate={gates.find(({ gate }) => gate === 'publish')} publication={publication} />}
      </ol>
    </div>
  );
}
