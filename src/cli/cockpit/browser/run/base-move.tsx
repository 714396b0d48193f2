import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { plural } from '../../../../core/base/text.js';
import type { BaseMoved } from '../../../../core/reports/views/report.js';
import { runStatus } from '../../../../core/state/selectors/run-status.js';
import { repeat } from '../data/repeat.js';
import { server, type Trouble } from '../data/server.js';
import { plain } from '../parts/format.js';
import { Command, Notice, Problem } from '../parts/notice.js';
import { obstacleIn, type ViewModel } from './view-model.js';

const POLL_MS = 10_000;

/** The base moves without a line in the journal. An unfinished run merges it by itself, so only a DONE one asks. */
export function useBaseMove({ id, latest }: ViewModel): { readonly moved?: BaseMoved } | undefined {
  const isAsked = latest.upstream !== undefined && runStatus(latest) === 'DONE';
  const [answer, setAnswer] = useState<{ seq: number; moved?: BaseMoved }>();
  const { seq } = latest.last;
  useEffect(
    () => (isAsked ? repeat(POLL_MS, async () => setAnswer({ seq, ...(await server.base(id)).value })) : undefined),
    [isAsked, seq],
  );
  if (!isAsked) return {};
  return answer?.seq === seq ? answer : undefined;
}

export function BaseMove({ viewModel, moved }: { viewModel: ViewModel; moved: BaseMoved }): JSX.Element {
  const [trouble, setTrouble] = useState<Trouble>();
  const obstacle = obstacleIn(viewModel);
  const sync = async (): Promise<void> => setTrouble((await server.sync(viewModel.id)).trouble);
  return (
    <>
      <Notice tone="doubtful">
        <div class="outlook">
          <p>
            <code>{plain(moved.branch)}</code> has moved: the branch was not checked with its{' '}
            {plural(moved.commits, 'new commit')}.
          </p>
          <span>
            <Command text={`alembic sync ${viewModel.id}`} />{' '}
            <button type="button" class="slim" disabled={obstacle !== undefined} title={obstacle} onClick={sync}>
              Sync on the next resume
            </button>
          </span>
        </div>
      </Notice>
      {trouble && <Problem trouble={trouble} />}
    </>
  );
}
