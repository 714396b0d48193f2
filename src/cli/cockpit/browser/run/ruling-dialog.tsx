import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Question } from '../../../../core/lifecycle/approvals/decide.js';
import { resumeWithTaskBudget } from '../../../../core/reports/views/next-steps.js';
import type { ApprovalKind } from '../../../../core/schema/events/approvals.js';
import type { TaskDefinition } from '../../../../core/schema/values/task-definition.js';
import { findTask } from '../../../../core/state/selectors/tasks.js';
import type { Ruling } from '../../server/ruling.js';
import { server, type Trouble } from '../data/server.js';
import { Dialog } from '../parts/dialog.js';
import { Findings } from '../parts/findings.js';
import { capitalised, plain } from '../parts/format.js';
import { Command, Problem } from '../parts/notice.js';
import type { Scene } from './scene.js';

const CONSEQUENCES: Readonly<Record<ApprovalKind, string>> = {
  tier: 'Approving lets work on the task begin. It must still pass every check.',
  council: 'Approving lets work on the task begin. It must still pass every check.',
  escalation: 'Approving gives the task a new set of attempts. Your reason goes into the next prompt.',
  blocked: 'Approving lets the agent try again. Your reason goes into the next prompt.',
  finding: 'Approving waives these findings, for this work only.',
  budget: 'A budget cannot be approved. To go on, resume the run with a higher one.',
  gate: 'Approving lets the run go on past this gate.',
};

function describe({ id, title, prompt, spec, proof = [] }: TaskDefinition): string {
  const parts = [title !== id && title, prompt?.trim(), spec && `Specification: ${spec.path}`];
  return [...parts, ...proof.map((command) => `Proof: ${command}`)].filter(Boolean).join('\n\n') || id;
}

interface Props {
  readonly scene: Scene;
  readonly question: Question;
  readonly onClose: () => void;
}

export function RulingDialog({ scene, question: { subject, approval }, onClose }: Props): JSX.Element {
  const [reason, setReason] = useState('');
  const [isSending, setSending] = useState(false);
  const [trouble, setTrouble] = useState<Trouble>();
  const [task] = useState(() => (approval.task === undefined ? undefined : findTask(scene.state, approval.task)));
  const isBudget = approval.kind === 'budget';

  async function rule(action: Ruling['action']): Promise<void> {
    setSending(true);
    const ruling = { action, subject, digest: approval.digest, reason: reason.trim() || undefined };
    const answer = await server.rule(scene.id, ruling);
    setSending(false);
    setTrouble(answer.trouble);
    if (!answer.trouble) onClose();
  }

  return (
    <Dialog title={`${subject} waits for a decision`} onClose={onClose}>
      <p class="prose">{capitalised(plain(approval.reason))}</p>
      <Findings findings={approval.waives?.findings} />
      {task && <pre class="text">{plain(describe(task.definition))}</pre>}
      <p class="quiet">
        {CONSEQUENCES[approval.kind]} {task && 'Rejecting fails the task, and skips those that depend on it.'}
      </p>
      {isBudget && <Command text={resumeWithTaskBudget(scene.id)} />}
      <label>
        Reason <span class="quiet">(optional; journalled under the name {scene.overview.actor})</span>
        <textarea autofocus rows={2} value={reason} onInput={(event) => setReason(event.currentTarget.value)} />
      </label>
      {trouble && <Problem trouble={trouble} />}
      <form method="dialog" class="actions">
        <button type="submit" class="ghost">
          Cancel
        </button>
        <button type="button" class="danger" disabled={isSending} onClick={() => rule('reject')}>
          Reject
        </button>
        <button type="button" class="primary" disabled={isSending || isBudget} onClick={() => rule('approve')}>
          Approve
        </button>
      </form>
    </Dialog>
  );
}
