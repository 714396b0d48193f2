import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Disclosure } from '../../../../core/reports/audit/disclosures.js';
import {
  type DisclosureGroup,
  groupDisclosures,
  isCaveat,
  kindName,
} from '../../../../core/reports/summary/caveats.js';
import { capitalised } from '../parts/format.js';
import { Sentence } from '../parts/notice.js';
import type { ViewModel } from '../run/view-model.js';

const FIRST_SHOWN = 20;
const SHOWN_TASKS = 5;

interface Props {
  readonly viewModel: ViewModel;
  readonly of: readonly Disclosure[];
  /** The task that they are listed under, which needs no link. */
  readonly own?: string;
}

export function Disclosures({ viewModel, of, own }: Props): JSX.Element | null {
  const [showsAll, showAll] = useState(false);
  const groups = groupDisclosures(of);
  if (groups.length === 0) return null;
  const row = (group: DisclosureGroup, index: number): JSX.Element => {
    const others = group.tasks.filter((task) => task !== own);
    return (
      <li key={index} data-tone={isCaveat(group) ? 'doubtful' : 'idle'}>
        <span class="pill">{capitalised(kindName(group.kind))}</span>
        <p>
          {others.slice(0, SHOWN_TASKS).map((task) => (
            <button key={task} type="button" class="link" onClick={() => viewModel.go({ task })}>
              {task}
            </button>
          ))}
          {others.length > SHOWN_TASKS && `and ${others.length - SHOWN_TASKS} more: `}
          <Sentence text={group.text} />
        </p>
      </li>
    );
  };
  return (
    <ul class="disclosures" aria-label="Disclosures">
      {(showsAll ? groups : groups.slice(0, FIRST_SHOWN)).map(row)}
      {!showsAll && groups.length > FIRST_SHOWN && (
        <li>
          <button type="button" onClick={() => showAll(true)}>
            Show all {groups.length}
          </button>
        </li>
      )}
    </ul>
  );
}
