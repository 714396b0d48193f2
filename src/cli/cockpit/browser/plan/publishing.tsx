import type { JSX } from 'preact';
import type { Publication } from '../../../../core/gates/publishing/state.js';
import type { State } from '../../../../core/state.js';
import { Facts } from '../parts/facts.js';
import { capitalised, plain } from '../parts/format.js';
import { Notice } from '../parts/notice.js';
import { Step } from './step.js';

function statusOf({ outcome, approvals }: State, { doubt }: Publication): string {
  if (doubt) return 'inconclusive';
  if (outcome) return outcome.status;
  return approvals.publish && !approvals.publish.ruling ? 'WAITING' : 'running';
}

/** A location is what a user's command printed, so it is text and never a link. */
export function Publishing({ state, publication }: { state: State; publication: Publication }): JSX.Element {
  const places = Object.entries(publication.locations).map(([target, location]) => [
    capitalised(target),
    <code key={target} class="prose">
      {plain(location)}
    </code>,
  ]);
  const title = `the course about tree ${publication.tree.slice(0, 8)}`;
  return (
    <Step status={statusOf(state, publication)} kind="Publish" title={title} open>
      <Facts of={Object.fromEntries(places)} />
      {publication.doubt && <Notice tone="doubtful">{capitalised(plain(publication.doubt.reason))}</Notice>}
    </Step>
  );
}
