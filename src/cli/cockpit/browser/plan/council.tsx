import type { JSX } from 'preact';
import type { Vote } from '../../../../core/schema/events/council.js';
import type { CouncilSession } from '../../../../core/state/model/council.js';
import { showScore } from '../../../../core/workflows/council/tally.js';
import { plain } from '../parts/format.js';
import { Pill, Progress } from '../parts/status.js';
import { Step } from './step.js';

function Ballot({ vote }: { vote: Vote | undefined }): JSX.Element {
  if (!vote) return <p class="quiet">Has not voted yet.</p>;
  if ('problem' in vote) return <p class="quiet prose">Not counted: {plain(vote.problem)}</p>;
  return (
    <>
      <dl class="scores">
        {Object.entries(vote.scores).map(([axis, score]) => (
          <div key={axis}>
            <dt class="clip">{axis}</dt>
            <dd>
              <Progress counts={{ RUNNING: score, PENDING: 10 - score }} /> {score}
            </dd>
          </div>
        ))}
      </dl>
      <p class="prose">{plain(vote.rationale)}</p>
    </>
  );
}

export function Council({ sitting: { question, board, votes, tally } }: { sitting: CouncilSession }): JSX.Element {
  const remark = tally ? (
    <Pill status={tally.decision} text={tally.decision} />
  ) : (
    `${votes.length} of ${board.members.length} votes`
  );
  return (
    <Step status={tally?.decision ?? 'running'} kind="Council" title={question} remark={remark} open>
      <ul class="votes">
        {board.members.map(({ id, weight }) => {
          const vote = votes.find(({ member }) => member === id);
          return (
            <li key={id}>
              <header>
                <span class="clip">
                  <strong>{id}</strong> {weight !== 1 && <span class="quiet">weight {weight}</span>}
                </span>
                <strong>{vote && 'score' in vote && showScore(vote.score)}</strong>
              </header>
              <Ballot vote={vote} />
            </li>
          );
        })}
      </ul>
      {tally && <p class="quiet">{plain(tally.reason)}.</p>}
    </Step>
  );
}
