import type { JSX } from 'preact';
import type { Publication } from '../../../../core/state/model/publishing.js';
import type { StageStatus } from '../../../../core/workflows/stages/status.js';
import { Facts } from '../parts/facts.js';
import { capitalised, plain } from '../parts/format.js';
import { Notice } from '../parts/notice.js';
import { Step } from './step.js';

interface Props {
  readonly gate?: StageStatus;
  readonly publication: Publication;
}

/** A location is what a user's command printed, so it is text and never a link. */
export function Publishing({ gate, publication }: Props): JSX.Element {
  const places = Object.entries(publication.locations).map(([target, location]) => [
    capitalised(target),
    <code key={target} class="prose">
      {plain(location)}
    </code>,
  ]);
  const title = `the course about tree ${publication.tree.slice(0, 8)}`;
  return (
    <Step status={gate?.status ?? 'pending'} kind="Publish" title={title} open>
      <Facts of={Object.fromEntries(places)} />
      {publication.doubt && <Notice tone="doubtful">{plain(publication.doubt.reason)}</Notice>}
    </Step>
  );
}
