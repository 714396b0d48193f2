import './plan.css';
import type { JSX } from 'preact';
import { trialAt } from '../../../../core/checks/trials.js';
import { dictValues } from '../../../../core/collections/dict.js';
import { findSitting, RUN_SITTING } from '../../../../core/gates/councils/state.js';
import { publicationOf } from '../../../../core/gates/publishing/state.js';
import { gateStandings } from '../../../../core/gates/standing.js';
import { inOrder } from '../../../../core/gates/state.js';
import { findPending } from '../../../../core/requests/state.js';
import type { Scene } from '../run/scene.js';
import { TrialChecks } from '../task/trial.js';
import { Calls } from './calls.js';
import { Council } from './council.js';
import { Gates } from './gates.js';
import { Publishing } from './publishing.js';
import { Step } from './step.js';

/** What a run does besides its tasks, in order: the council, the plan's calls, the checks of the whole, publishing. */
export function Plan({ scene }: { scene: Scene }): JSX.Element {
  const { state } = scene;
  const opening = findSitting(state, RUN_SITTING);
  const referrals = inOrder(state.gates.sittings).filter(({ referral }) => referral);
  const trials = dictValues(state.runTrials)
    .map((id) => trialAt(state, id))
    .sort((a, b) => a.id - b.id);
  const publication = publicationOf(state);
  const gates = gateStandings(state);
  return (
    <div class="page">
      <Gates gates={gates} />
      <ol class="plan">
        {opening && <Council sitting={opening} />}
        <Calls scene={scene} />
        {referrals.map((sitting) => (
          <Council key={sitting.sitting} sitting={sitting} />
        ))}
        {trials.map((trial) => {
          const hasFailed = trial.evidence.some((one) => one && ['failed', 'errored'].includes(one.result.status));
          const status = trial.finished ? 'passed' : findPending(state, trial.id) ? 'running' : 'not run';
          return (
            <Step key={trial.id} status={hasFailed ? 'failed' : status} kind="Checks" title={trial.name ?? ''}>
              <TrialChecks scene={scene} trial={trial} />
            </Step>
          );
        })}
        {publication && <Publishing gate={gates.find(({ gate }) => gate === 'publish')} publication={publication} />}
      </ol>
    </div>
  );
}
