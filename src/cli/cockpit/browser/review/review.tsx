import './review.css';
import type { JSX } from 'preact';
import { listSome, printable } from '../../../../core/base/text.js';
import { isCaveat } from '../../../../core/reports/summary/caveats.js';
import { countLines } from '../../../../core/reports/summary/files.js';
import type { Summary } from '../../../../core/reports/summary/summary.js';
import { runStatus } from '../../../../core/state/selectors/run-status.js';
import { useAnswer } from '../data/answer.js';
import { server } from '../data/server.js';
import { LineCounts } from '../diff/file-list.js';
import { Facts } from '../parts/facts.js';
import { Fold } from '../parts/fold.js';
import { Empty, Notice, Problem } from '../parts/notice.js';
import { Pill } from '../parts/status.js';
import type { ViewModel } from '../run/view-model.js';
import { Disclosures } from '../task/disclosures.js';
import { TaskLinks } from '../task/task-links.js';
import { Actions } from './actions.js';
import { Tasks, Verified } from './evidence.js';
import { ReviewFiles } from './files.js';

interface Props {
  readonly viewModel: ViewModel;
  readonly summary: Summary;
}

function LookFirst({ viewModel, summary }: Props): JSX.Element {
  const caveats = summary.disclosures.filter(isCaveat);
  const concerns = summary.concerns.map(({ name, paths }) => {
    const wanted = new Set(paths);
    const title = (
      <>
        <strong>{name}</strong>
        <code class="clip quiet">{printable(listSome(paths))}</code>
        <small>{paths.length}</small>
      </>
    );
    return (
      <Fold key={name} summary={title}>
        <ReviewFiles
          viewModel={viewModel}
          summary={summary}
          files={summary.files.filter(({ path }) => wanted.has(path))}
        />
      </Fold>
    );
  });
  return (
    <section aria-label="Look at first">
      <h2>Look at first</h2>
      <Disclosures viewModel={viewModel} of={caveats} />
      {summary.unexamined.length > 0 && (
        <div class="review-actions">
          <Pill status="skipped" text="Not examined" />
          <TaskLinks viewModel={viewModel} ids={summary.unexamined} />
        </div>
      )}
      {concerns.length > 0 && <div class="boxed">{concerns}</div>}
      {caveats.length + concerns.length === 0 && (
        <p class="quiet">Nothing was waived, and no existing test, dependency or CI file changed.</p>
      )}
    </section>
  );
}

function Files({ viewModel, summary }: Props): JSX.Element {
  const files = summary.files.filter(({ path, from, status, tasks }) =>
    viewModel.matches(path, from, status, ...tasks),
  );
  return (
    <section aria-label="Files">
      <h2>
        Files <small>{files.length.toLocaleString()}</small>{' '}
        <small>
          <LineCounts {...countLines(files)} />
        </small>
      </h2>
      {files.length > 0 ? (
        <ReviewFiles viewModel={viewModel} summary={summary} files={files} />
      ) : (
        <p class="quiet">{summary.files.length > 0 ? 'No file matches the filter.' : 'The branch changes no file.'}</p>
      )}
    </section>
  );
}

function Record({ viewModel, summary: { disclosures, cost, head } }: Props): JSX.Element {
  return (
    <section aria-label="Record">
      <h2>Record</h2>
      <Disclosures viewModel={viewModel} of={disclosures.filter((disclosure) => !isCaveat(disclosure))} />
      <Facts of={{ Cost: cost, [`Head hash, at line ${head.seq}`]: <code class="prose">{head.hash}</code> }} />
    </section>
  );
}

/** The same report as `alembic summary`, with a diff for each file. */
export function Review({ viewModel }: { viewModel: ViewModel }): JSX.Element {
  const { latest, journal } = viewModel;
  // While the run is driven, fetching at every event would keep the server busy.
  const progress = [runStatus(latest), latest.head.commit, latest.counts, journal.disclosures.length];
  const answer = useAnswer(JSON.stringify(journal.driven ? progress : latest.last.seq), () =>
    server.review(viewModel.id),
  );
  if (!answer) return <Empty title="Reading the branch…" />;
  if (answer.trouble) {
    return (
      <div class="page stack">
        <Problem trouble={answer.trouble} />
        <Disclosures viewModel={viewModel} of={journal.disclosures} />
      </div>
    );
  }
  const summary = answer.value;
  const props = { viewModel, summary };
  return (
    <div class="page review">
      {!viewModel.isPresent && <Notice tone="idle">The Review is of the present, wherever the slider stands.</Notice>}
      {summary.headline.standing === 'unfinished' && <Notice tone="doubtful">{summary.headline.text}</Notice>}
      <Actions viewModel={viewModel} markdown={summary.markdown} />
      <LookFirst {...props} />
      <Tasks {...props} />
      <Files {...props} />
      <Verified {...props} />
      <Record {...props} />
    </div>
  );
}
