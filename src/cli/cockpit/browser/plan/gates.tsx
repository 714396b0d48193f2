import type { JSX } from 'preact';
import type { StageStatus } from '../../../../core/workflows/stages/status.js';
import { capitalised } from '../parts/format.js';
import { Sentence } from '../parts/notice.js';
import { Mark, toneOf } from '../parts/status.js';

export function Gates({ gates }: { gates: readonly StageStatus[] }): JSX.Element {
  return (
    <ol class="gates" aria-label="Gates">
      {gates.map(({ gate, status, detail }) => (
        <li key={gate} data-tone={toneOf(status)}>
          <Mark status={status} /> <strong>{capitalised(gate)}</strong>
          <small>
            <Sentence text={detail} />
          </small>
        </li>
      ))}
    </ol>
  );
}
