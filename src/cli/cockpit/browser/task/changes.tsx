import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Work } from '../../../../core/schema/values/agent-outcome.js';
import { useAnswer } from '../data/answer.js';
import { server } from '../data/server.js';
import { FileList } from '../diff/file-list.js';
import { Empty, Problem } from '../parts/notice.js';
import { BlobText } from './blob.js';
import { type Selection, submissionOf } from './selection.js';

interface Props {
  readonly run: string;
  readonly work: Work;
  /** A commit to compare it with, in place of its base. */
  readonly from?: string;
  /** These paths are listed first. */
  readonly first?: readonly (string | undefined)[];
}

/** Once git has collected a failed attempt, its stored patch is all that is left. */
export function WorkChanges({ run, work, from, first = [] }: Props): JSX.Element {
  const { commit } = work.rev;
  const answer = useAnswer(`${from} ${commit}`, () => server.changes(commit, from));
  if (!answer) return <p class="quiet">Loading…</p>;
  if (answer.trouble) return from ? <Problem trouble={answer.trouble} /> : <BlobText run={run} blob={work.patch} />;
  if (answer.value.length === 0) return <Empty title="No file differs" />;
  const rank = ({ path }: { path: string }): number => (first.includes(path) ? 0 : 1);
  return <FileList files={answer.value.toSorted((a, b) => rank(a) - rank(b))} />;
}

export function Changes(selection: Selection): JSX.Element {
  const [isStep, showStep] = useState(false);
  const { viewModel, attempt } = selection;
  const submission = submissionOf(selection);
  if (!submission) return <Empty title="No work has been handed in" />;
  if (!submission.work?.files.length) return <Empty title="This attempt changed no file" />;
  // On another base, the difference would include other tasks' work.
  const earlier = attempt?.previous?.base === attempt?.base ? attempt?.previous : undefined;
  const from = earlier && submissionOf({ attempt: earlier, candidate: earlier.winner ?? 1 })?.work?.rev.commit;
  return (
    <>
      {attempt?.previous && (
        <p class="quiet">
          {isStep
            ? `Only what differs from attempt ${earlier?.number}.`
            : "The task's whole change after this attempt, with what it kept of earlier ones."}{' '}
          {from && (
            <button type="button" class="link" onClick={() => showStep(!isStep)}>
              {isStep ? 'Show the whole change' : 'Show only this attempt'}
            </button>
          )}
        </p>
      )}
      <WorkChanges run={viewModel.id} work={submission.work} from={isStep ? from : undefined} />
    </>
  );
}
