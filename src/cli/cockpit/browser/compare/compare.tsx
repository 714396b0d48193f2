import './compare.css';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { plural } from '../../../../core/base/text.js';
import type { Difference, RunDiff, Side } from '../../../../core/reports/diff/diff.js';
import { useAnswer } from '../data/answer.js';
import { linkTo } from '../data/place.js';
import { server } from '../data/server.js';
import { Empty, Notice, Problem } from '../parts/notice.js';
import type { ViewModel } from '../run/view-model.js';
import { Totals } from './totals.js';

const FIRST_SHOWN = 100;

function Said({ run, task, side }: { run: string; task?: string; side: Side }): JSX.Element {
  if (!side) return <td class="quiet">Not in this run</td>;
  return (
    <td>
      <a href={linkTo({ run, view: 'events', task, at: side.seq })}>event {side.seq}</a>
      <code class="prose">{side.text}</code>
    </td>
  );
}

function Differences({ viewModel, diff }: { viewModel: ViewModel; diff: RunDiff }): JSX.Element {
  const [limit, setLimit] = useState(FIRST_SHOWN);
  if (!diff.firstDivergence)
    return <Notice tone="good">The runs are the same in scope, prompts, trees, verdicts and cost.</Notice>;
  const shown = diff.differences.filter(({ aspect, where }) => viewModel.matches(aspect, where));
  const row = ({ where, task, a, b }: Difference, index: number): JSX.Element => (
    <tr key={index}>
      <th scope="row">{where}</th>
      <Said run={diff.a} task={task} side={a} />
      <Said run={diff.b} task={task} side={b} />
    </tr>
  );
  return (
    <>
      <Notice tone="doubtful">
        {plural(diff.differences.length, 'difference')}. The runs first diverge at{' '}
        <strong>{diff.firstDivergence.where}</strong>.
      </Notice>
      <table class="sides" aria-label="Differences, earliest first">
        <tbody>{shown.slice(0, limit).map(row)}</tbody>
      </table>
      {shown.length > limit && (
        <button type="button" onClick={() => setLimit(limit * 4)}>
          Show more
        </button>
      )}
    </>
  );
}

/** The server compares, because that takes the patches of both runs. It is what `alembic diff` prints. */
function Comparison({ viewModel, other }: { viewModel: ViewModel; other: string }): JSX.Element {
  const cards = viewModel.overview.runs.filter(({ id }) => id === viewModel.id || id === other);
  // Compare again only when a status changes. Doing so at every event would keep the server busy.
  const stage = JSON.stringify(cards.map(({ status, counts }) => [status, counts?.DONE, counts?.FAILED]));
  const answer = useAnswer(stage, () => server.diff(viewModel.id, other));
  if (!answer) return <p class="quiet">Comparing…</p>;
  return answer.trouble ? (
    <Problem trouble={answer.trouble} />
  ) : (
    <Differences viewModel={viewModel} diff={answer.value} />
  );
}

/** The default run to compare with: a fork's parent, else the previous run of the same work, else any. */
function likeliestOther({ id, latest, overview }: ViewModel): string | undefined {
  const others = overview.runs.filter((run) => run.id !== id && run.status !== 'UNREADABLE');
  const alike = others.filter((run) => run.title === latest.scope.title);
  const parent = others.find((run) => run.id === latest.parent?.id);
  return (parent ?? alike.find((run) => run.id < id) ?? alike[0] ?? others[0])?.id;
}

export function Compare({ viewModel }: { viewModel: ViewModel }): JSX.Element {
  const other = viewModel.place.other ?? likeliestOther(viewModel);
  if (other === undefined) return <Empty title="There is no other run to compare with" />;
  return (
    <div class="page stack" key={other}>
      <Totals viewModel={viewModel} other={other} />
      <Comparison viewModel={viewModel} other={other} />
    </div>
  );
}
