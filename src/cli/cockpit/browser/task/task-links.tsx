import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { statusOf, toneOf } from '../parts/status.js';
import type { ViewModel } from '../run/view-model.js';

const SHOWN_LINKS = 12;

export function TaskLinks({ viewModel, ids }: { viewModel: ViewModel; ids: readonly string[] }): JSX.Element {
  const [showsAll, showAll] = useState(false);
  const shown = showsAll ? ids : ids.slice(0, SHOWN_LINKS);
  return (
    <span class="chips">
      {shown.map((id) => {
        const task = viewModel.tasks.find((other) => other.id === id);
        const tone = toneOf(task ? statusOf(task) : 'PENDING');
        return (
          <button key={id} type="button" class="chip" data-tone={tone} onClick={() => viewModel.go({ task: id })}>
            {id}
          </button>
        );
      })}
      {shown.length < ids.length && (
        <button type="button" class="link" onClick={() => showAll(true)}>
          {ids.length - shown.length} more
        </button>
      )}
    </span>
  );
}
