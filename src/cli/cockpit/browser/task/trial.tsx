import type { JSX } from 'preact';
import { showCommand } from '../../../../core/base/text.js';
import { settledStatus } from '../../../../core/reports/summary/evidence.js';
import type { DoubtRuling } from '../../../../core/schema/values/examination.js';
import { findPending } from '../../../../core/state/model/effect.js';
import type { Trial } from '../../../../core/state/model/trial.js';
import { Findings } from '../parts/findings.js';
import { Fold } from '../parts/fold.js';
import { showElapsed } from '../parts/format.js';
import { Sentence } from '../parts/notice.js';
import { Mark } from '../parts/status.js';
import type { ViewModel } from '../run/view-model.js';
import { BlobText, Text } from './blob.js';
import { Counterexamples } from './examination.js';

interface Props {
  readonly viewModel: ViewModel;
  readonly trial: Trial;
  /** Present if its tree was accepted. A doubt that none of them covers was waived. */
  readonly rulings?: readonly DoubtRuling[];
}

function Check({ viewModel, trial, rulings, place }: Props & { place: number }): JSX.Element {
  const check = trial.checks[place];
  const evidence = trial.evidence[place];
  const result = evidence?.result;
  const unfinished =
    findPending(viewModel.state, trial.id) && (viewModel.journal.driven || !viewModel.isPresent)
      ? 'running'
      : 'not run';
  const status = result && rulings ? settledStatus(result, rulings) : (result?.status ?? unfinished);
  const summary = (
    <>
      <Mark status={status} />
      <strong>{check?.definition.kind}</strong>
      <span class="quiet clip">
        <Sentence text={result?.summary ?? status} />
      </span>
      <small>{evidence && (check?.reused === undefined ? showElapsed(evidence.durationMs) : 'reused')}</small>
    </>
  );
  if (!result) return <div class="fold-like">{summary}</div>;
  const { command, hint, findings, log, output } = result;
  return (
    <Fold summary={summary} open={status === 'failed' || status === 'errored' || !!findings?.length}>
      {hint && (
        <p class="prose">
          <Sentence text={hint} />
        </p>
      )}
      <Findings findings={findings} />
      {check?.definition.kind === 'counterexample' && <Counterexamples run={viewModel.id} tests={[check.definition]} />}
      {command && <code class="quiet prose">$ {showCommand(command)}</code>}
      {log ? <BlobText run={viewModel.id} blob={log} /> : output && <Text text={output} />}
    </Fold>
  );
}

const TITLES: Partial<Record<Trial['purpose'], string>> = {
  candidate: 'Against its rivals',
  unmerged: 'Before the merge',
};

export function TrialChecks({ viewModel, trial, rulings }: Props): JSX.Element {
  return (
    <section>
      <h3>
        {TITLES[trial.purpose] ?? 'Checks'} on tree{' '}
        <code title={trial.subject.tree}>{trial.subject.tree.slice(0, 8)}</code>
        {trial.clean && ', in a fresh copy'}
      </h3>
      <div class="boxed">
        {trial.checks.map((_, place) => (
          <Check key={place} viewModel={viewModel} trial={trial} rulings={rulings} place={place} />
        ))}
      </div>
    </section>
  );
}
