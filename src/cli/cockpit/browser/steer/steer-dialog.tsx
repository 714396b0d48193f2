import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useDraft } from '../data/draft.js';
import { server, type Trouble } from '../data/server.js';
import { Dialog } from '../parts/dialog.js';
import { Problem } from '../parts/notice.js';
import type { ViewModel } from '../run/view-model.js';

/** Words for an agent that a person is about to write. */
export interface Steering {
  readonly action: 'note' | 'rework';
  /** Those that it may be for, the likeliest first. A note with none is for every task. */
  readonly tasks: readonly string[];
  /** The line of the diff that it is about. It is sent ahead of the words. */
  readonly quote?: string;
}

const WORDING = {
  note: {
    title: 'Leave a note',
    label: 'What the agents should know',
    effect: 'It goes into every later prompt. It reopens nothing.',
    send: 'Add the note',
  },
  rework: {
    title: 'Ask for rework',
    label: 'What should change',
    effect: 'The task is reopened, and mended on top of the branch when the run next goes on.',
    send: 'Reopen the task',
  },
};

interface Props {
  readonly viewModel: ViewModel;
  readonly steering: Steering;
  readonly onClose: () => void;
}

export function SteerDialog({ viewModel, steering: { action, tasks, quote }, onClose }: Props): JSX.Element {
  const { title, label, effect, send } = WORDING[action];
  const [task, chooseTask] = useState(tasks[0]);
  const [words, setWords] = useDraft(`${action} ${viewModel.id} ${tasks}`);
  const [isSending, setSending] = useState(false);
  const [trouble, setTrouble] = useState<Trouble>();

  async function submit(): Promise<void> {
    setSending(true);
    const text = quote === undefined ? words : `${quote}\n\n${words}`;
    const answer = await (action === 'note'
      ? server.note(viewModel.id, task, text)
      : server.rework(viewModel.id, task ?? '', text));
    setSending(false);
    setTrouble(answer.trouble);
    if (answer.trouble) return;
    setWords('');
    onClose();
  }

  return (
    <Dialog title={tasks.length === 1 ? `${title} on ${task}` : title} onClose={onClose}>
      {tasks.length > 1 && (
        <label>
          Task{' '}
          <select value={task} onChange={(event) => chooseTask(event.currentTarget.value)}>
            {tasks.map((id) => (
              <option key={id}>{id}</option>
            ))}
          </select>
        </label>
      )}
      {quote !== undefined && <pre class="text">{quote}</pre>}
      <label>
        {label} <span class="quiet">(journalled under the name {viewModel.overview.actor})</span>
        <textarea autofocus rows={4} value={words} onInput={(event) => setWords(event.currentTarget.value)} />
      </label>
      <p class="quiet">{effect}</p>
      {trouble && <Problem trouble={trouble} />}
      <form method="dialog" class="actions">
        <button type="submit" class="ghost">
          Close
        </button>
        <button type="button" class="primary" disabled={isSending || words.trim() === ''} onClick={submit}>
          {send}
        </button>
      </form>
    </Dialog>
  );
}
