import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { statusOf, toneOf } from '../parts/status.js';
import type { Scene } from '../run/scene.js';

const SHOWN_LINKS = 12;

export function TaskLinks({ scene, ids }: { scene: Scene; ids: readonly string[] }): JSX.Element {
  const [showsAll, showAll] = useState(false);
  const shown = showsAll ? ids : ids.slice(0, SHOWN_LINKS);
  return (
    <span class="chips">
      {shown.map((id) => {
        const task = scene.tasks.find((other) => other.id === id);
        const tone = toneOf(task ? statusOf(task) : 'PENDING');
        return (
          <button key={id} type="button" class="chip" data-tone={tone} onClick={() => scene.go({ task: id })}>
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
