import type { JSX } from 'preact';
import { trieValues } from '../../../../core/base/trie.js';
import { findCouncilSession } from '../../../../core/state/model/council.js';
import { findMission } from '../../../../core/state/model/mission.js';
import { type RecordedCall, resultOf } from '../../../../core/state/model/plan.js';
import { boardForSession } from '../../../../core/workflows/council/convene.js';
import { AgentArguments } from '../../../../core/workflows/plans/arguments.js';
import { nameOf } from '../../../../core/workflows/plans/calls.js';
import { plain } from '../parts/format.js';
import type { ViewModel } from '../run/view-model.js';
import { BlobText, Text } from '../task/blob.js';
import { Council } from './council.js';
import { Milestones } from './milestones.js';
import { Step } from './step.js';

function Answer({ viewModel, call }: { viewModel: ViewModel; call: RecordedCall }): JSX.Element {
  const result = resultOf(viewModel.state, call);
  if (!result) return <p class="quiet">There is none yet.</p>;
  if ('answer' in result) return <BlobText run={viewModel.id} blob={result.answer} />;
  return <Text text={'error' in result ? result.error : JSON.stringify(result.value ?? null, null, 2)} />;
}

function AgentCall({ viewModel, call }: { viewModel: ViewModel; call: RecordedCall }): JSX.Element | null {
  const prompt = AgentArguments.safeParse(call.args).data?.prompt ?? '';
  if (!viewModel.matches('agent', prompt)) return null;
  const result = resultOf(viewModel.state, call);
  const ending = result && ('error' in result ? 'failed' : 'passed');
  return (
    <Step status={ending ?? 'running'} kind="Agent" title={prompt.slice(0, 200)} remark={call.place}>
      <h3>Prompt</h3>
      <Text text={prompt} />
      <h3>Answer</h3>
      <Answer viewModel={viewModel} call={call} />
    </Step>
  );
}

function Call({ viewModel, call }: { viewModel: ViewModel; call: RecordedCall }): JSX.Element | null {
  const { ordinal } = call;
  const sitting = findCouncilSession(viewModel.state, boardForSession(nameOf(ordinal)));
  const mission = findMission(viewModel.state, nameOf(ordinal));
  if (sitting) return <Council sitting={sitting} />;
  if (mission) return <Milestones viewModel={viewModel} mission={mission} />;
  switch (call.hook) {
    case 'agent':
      return <AgentCall viewModel={viewModel} call={call} />;
    case 'phase':
      return (
        <li class="phase">
          <h2>{plain(String(call.args))}</h2>
        </li>
      );
    case 'log':
      return <li class="logged prose">{plain(String(call.args))}</li>;
    case 'sleep':
      return <li class="logged">Sleeps for {String(call.args)} ms</li>;
    default:
      return null;
  }
}

export function Calls({ viewModel }: { viewModel: ViewModel }): JSX.Element {
  return (
    <>
      {trieValues(viewModel.state.plan.calls).map((call) => (
        <Call key={call.ordinal} viewModel={viewModel} call={call} />
      ))}
    </>
  );
}
