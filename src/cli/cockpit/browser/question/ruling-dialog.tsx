import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Question } from '../../../../core/lifecycle/approvals/decide.js';
import { resumeWithTaskBudget } from '../../../../core/reports/views/next-steps.js';
import type { ApprovalKind } from '../../../../core/schema/events/approvals.js';
import { isKnownFailure } from '../../../../core/schema/values/base-failures.js';
import type { Ruling } from '../../server/commands.js';
import { useDraft } from '../data/draft.js';
import { server, type Trouble } from '../data/server.js';
import { Dialog } from '../parts/dialog.js';
import { plain } from '../parts/format.js';
import { Command, Notice, Problem } from '../parts/notice.js';
import type { ViewModel } from '../run/view-model.js';
import { QuestionContext } from './context.js';

const CONSEQUENCES: Readonly<Record<ApprovalKind, string>> = {
  tier: 'Approving lets work on the task begin. It must still pass every check.',
  council: 'Approving lets work on the task begin. It must still pass every check.',
  escalation: 'Approving gives the task a new set of attempts. Your reason goes into the next prompt.',
  blocked: 'Approving lets the agent try again. Your reason goes into the next prompt.',
  finding: 'Approving waives these findings, for this work only.',
  budget: 'A budget cannot be approved. To go on, resume the run with a higher one.',
  gate: 'Approving lets the run go on past this gate.',
};

interface Props {
  readonly viewModel: ViewModel;
  readonly opened: Question;
  /** What is asked about the same subject now, if anything. */
  readonly current?: Question;
  readonly onClose: () => void;
}

/** A ruling names the digest of the question that was read, so it cannot fall on one that took its place. */
export function RulingDialog({ viewModel, opened, current, onClose }: Props): JSX.Element {
  const { subject, approval } = current ?? opened;
  const [reason, setReason] = useDraft(`ruling ${viewModel.id} ${subject}`);
  const [readDigest, markRead] = useState(opened.approval.digest);
  const [isSending, setSending] = useState(false);
  const [trouble, setTrouble] = useState<Trouble>();
  const hasChanged = current !== undefined && approval.digest !== readDigest;
  const isBlocked = isSending || hasChanged || !current;
  const isBudget = approval.kind === 'budget';

  async function rule(action: Ruling['action']): Promise<void> {
    setSending(true);
    const ruling = { action, subject, digest: readDigest, reason: reason.trim() || undefined };
    const answer = await server.rule(viewModel.id, ruling);
    setSending(false);
    setTrouble(answer.trouble);
    if (answer.trouble) return;
    setReason('');
    onClose();
  }
  function acknowledge(): void {
    markRead(approval.digest);
    setTrouble(undefined);
  }

  return (
    <Dialog title={`${subject} waits for a decision`} wide onClose={onClose}>
      <div class="dialog-body stack" key={approval.digest}>
        <p class="prose">{plain(approval.reason)}</p>
        {current && <QuestionContext viewModel={viewModel} approval={approval} />}
      </div>
      {!current && !isSending && <Notice tone="doubtful">This is no longer asked.</Notice>}
      {hasChanged && (
        <Notice tone="doubtful">
          The question changed after you opened it, and the new one is above.{' '}
          <button type="button" onClick={acknowledge}>
            I have read it
          </button>
        </Notice>
      )}
      {trouble && current && !hasChanged && <Problem trouble={trouble} />}
      <p class="quiet">
        {CONSEQUENCES[approval.kind]}{' '}
        {approval.waives?.findings.some(isKnownFailure) && 'What fails on the base too is excused for the whole run.'}{' '}
        {approval.task && 'Rejecting fails the task, and skips those that depend on it.'}
      </p>
      {isBudget && <Command text={resumeWithTaskBudget(viewModel.id)} />}
      <label>
        Reason <span class="quiet">(optional; journalled under the name {viewModel.overview.actor})</span>
        <textarea autofocus rows={2} value={reason} onInput={(event) => setReason(event.currentTarget.value)} />
      </label>
      <form method="dialog" class="actions">
        <button type="submit" class="ghost">
          Close
        </button>
        <button type="button" class="danger" disabled={isBlocked} onClick={() => rule('reject')}>
          Reject
        </button>
        <button type="button" class="primary" disabled={isBlocked || isBudget} onClick={() => rule('approve')}>
          Approve
        </button>
      </form>
    </Dialog>
  );
}
