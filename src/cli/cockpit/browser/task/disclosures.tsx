import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Disclosure } from '../../../../core/reports/audit/disclosures.js';
import { isCaveat, kindName } from '../../../../core/reports/summary/caveats.js';
import { capitalised } from '../parts/format.js';
import { Sentence } from '../parts/notice.js';
import type { Scene } from '../run/scene.js';

const FIRST_SHOWN = 20;

export function Disclosures({ scene, of }: { scene: Scene; of: readonly Disclosure[] }): JSX.Element | null {
  const [showsAll, showAll] = useState(false);
  if (of.length === 0) return null;
  const row = (disclosure: Disclosure, index: number): JSX.Element => {
    const { kind, task, text } = disclosure;
    return (
      <li key={index} data-tone={isCaveat(disclosure) ? 'doubtful' : 'idle'}>
        <span class="pill">{capitalised(kindName(kind))}</span>
        <p>
          {task !== undefined && task !== scene.place.task && (
            <button type="button" class="link" onClick={() => scene.go({ task })}>
              {task}
            </button>
          )}{' '}
          <Sentence text={text} />
        </p>
      </li>
    );
  };
  return (
    <ul class="disclosures" aria-label="Disclosures">
      {(showsAll ? of : of.slice(0, FIRST_SHOWN)).map(row)}
      {!showsAll && of.length > FIRST_SHOWN && (
        <li>
          <button type="button" onClick={() => showAll(true)}>
            Show all {of.length}
          </button>
        </li>
      )}
    </ul>
  );
}
