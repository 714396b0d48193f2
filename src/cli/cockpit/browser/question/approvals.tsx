import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { type Question, questionsOf } from '../../../../core/lifecycle/approvals/decide.js';
import { useKeys } from '../parts/keys.js';
import { Sentence } from '../parts/notice.js';
import { obstacleIn, type ViewModel } from '../run/view-model.js';
import { RulingDialog } from './ruling-dialog.js';

export function Approvals({ viewModel }: { viewModel: ViewModel }): JSX.Element {
  const { state, go } = viewModel;
  const questions = useMemo(() => questionsOf(state), [state]);
  const waiting = state.outcome?.status === 'CANCELLED' ? [] : questions.filter(({ rejected }) => !rejected);
  const [opened, open] = useState<Question>();
  const obstacle = obstacleIn(viewModel);
  useKeys({ a: () => open(obstacle ? undefined : waiting[0]) });
  return (
    <>
      {waiting.length > 0 && (
        <ul class="approvals" data-tone="waiting" aria-label="Pending approvals" aria-live="polite">
          {waiting.map((question) => {
            const { subject, approval } = question;
            return (
              <li key={subject}>
                <span class="mark" aria-hidden="true" />
                <p class="clip" title={approval.reason}>
                  {approval.task === undefined ? (
                    <strong>{subject}</strong>
                  ) : (
                    <button type="button" class="link" onClick={() => go({ task: subject })}>
                      {subject}
                    </button>
                  )}{' '}
                  waits for you.{' '}
                  <span class="quiet">
                    <Sentence text={approval.reason} />
                  </span>
                </p>
                <button
                  type="button"
                  class="primary"
                  aria-label={`Decide on ${subject}`}
                  disabled={obstacle !== undefined}
                  title={obstacle}
                  onClick={() => open(question)}
                >
                  Decide
                </button>
              </li>
            );
          })}
        </ul>
      )}
      {opened && (
        <RulingDialog
          viewModel={viewModel}
          opened={opened}
          current={waiting.find(({ subject }) => subject === opened.subject)}
          onClose={() => open(undefined)}
        />
      )}
    </>
  );
}
