import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { obstacleIn, type ViewModel } from '../run/view-model.js';
import { SteerDialog, type Steering } from './steer-dialog.js';

export function SteerButton({ viewModel, ...steering }: Steering & { viewModel: ViewModel }): JSX.Element | null {
  const [isOpen, setOpen] = useState(false);
  const obstacle = obstacleIn(viewModel);
  const isIdle = steering.action === 'rework' && steering.tasks.length === 0;
  if (viewModel.latest.kind === 'check' || viewModel.latest.outcome?.status === 'CANCELLED' || isIdle) return null;
  return (
    <>
      <button type="button" disabled={obstacle !== undefined} title={obstacle} onClick={() => setOpen(true)}>
        {steering.action === 'note' ? 'Leave a note' : 'Ask for rework'}
      </button>
      {isOpen && <SteerDialog viewModel={viewModel} steering={steering} onClose={() => setOpen(false)} />}
    </>
  );
}

/** Those of the tasks that are DONE. */
export function reworkable({ tasks }: ViewModel, ids?: readonly string[]): string[] {
  const done = tasks.filter(({ status }) => status === 'DONE').map(({ id }) => id);
  return ids ? ids.filter((id) => done.includes(id)) : done;
}
