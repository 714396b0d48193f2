import type { ComponentChildren, JSX } from 'preact';
import { Fold } from '../parts/fold.js';
import { plain } from '../parts/format.js';
import { Mark, toneOf } from '../parts/status.js';

interface Props {
  readonly status: string;
  readonly kind: string;
  readonly title: string;
  /** Shown at the end of the step's line. */
  readonly remark?: ComponentChildren;
  /** A failed step is always open. */
  readonly open?: boolean;
  readonly children: ComponentChildren;
}

export function Step({ status, kind, title, remark, open, children }: Props): JSX.Element {
  const summary = (
    <>
      <Mark status={status} />
      <strong>{kind}</strong>
      <span class="clip">{plain(title)}</span>
      <small>{remark}</small>
    </>
  );
  return (
    <li class="boxed">
      <Fold summary={summary} open={open || toneOf(status) === 'bad'}>
        {children}
      </Fold>
    </li>
  );
}
