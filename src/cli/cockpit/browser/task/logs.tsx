import type { JSX } from 'preact';
import type { BlobId } from '../../../../core/base/primitives.js';
import { addUsage, NO_SPEND, showSpend } from '../../../../core/base/spend.js';
import { checkReports } from '../../../../core/state/selectors/evidence.js';
import { trialAt } from '../../../../core/state/selectors/trials.js';
import type { Call } from '../history/attempts.js';
import { Fold } from '../parts/fold.js';
import { showElapsed } from '../parts/format.js';
import { Empty } from '../parts/notice.js';
import { Mark } from '../parts/status.js';
import { BlobText } from './blob.js';
import type { Selection } from './selection.js';

interface Log {
  readonly name: string;
  readonly status: string;
  readonly remark: string;
  readonly durationMs: number;
  readonly blob: BlobId;
}

function logOfCall({ request, outcome }: Call): Log[] {
  if (!outcome) return [];
  const { failure, saved, usage, durationMs, log, answer } = outcome;
  const remark = saved ? 'from the cache' : showSpend(addUsage(NO_SPEND, usage));
  return [{ name: request.role, status: failure ? 'failed' : 'passed', remark, durationMs, blob: log ?? answer }];
}

/** What each agent and each check of an attempt printed, in order. */
export function Logs({ viewModel, attempt, candidate }: Selection): JSX.Element {
  const isOwn = (about: { candidate?: number }): boolean => (about.candidate ?? candidate) === candidate;
  const trials = attempt?.trials.map((id) => trialAt(viewModel.state, id)).filter(isOwn) ?? [];
  const logs = [
    ...(attempt?.calls.filter(({ request }) => request.role !== 'builder' || isOwn(request)).flatMap(logOfCall) ?? []),
    ...trials
      .flatMap(checkReports)
      .flatMap(({ check, status, tree, durationMs, log }): Log[] =>
        log ? [{ name: check, status, remark: `tree ${tree.slice(0, 8)}`, durationMs, blob: log }] : [],
      ),
  ];
  if (logs.length === 0) return <Empty title="No log yet">A log is kept when its agent or its check ends.</Empty>;
  return (
    <div class="boxed">
      {logs.map(({ name, status, remark, durationMs, blob }, index) => {
        const summary = (
          <>
            <Mark status={status} />
            <strong>{name}</strong>
            <span class="quiet clip">{remark}</span>
            <small>{showElapsed(durationMs)}</small>
          </>
        );
        return (
          <Fold key={index} summary={summary} open={index === 0}>
            <BlobText run={viewModel.id} blob={blob} />
          </Fold>
        );
      })}
    </div>
  );
}
