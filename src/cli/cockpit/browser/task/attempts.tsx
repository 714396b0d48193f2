import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { taskOf } from '../../../../core/reports/log/narrate.js';
import { attemptsIn, type PastAttempt } from '../history/attempts.js';
import { statusOf, toneOf } from '../parts/status.js';
import { Tabs } from '../parts/tabs.js';
import type { ViewModel } from '../run/view-model.js';
import { Changes } from './changes.js';
import { Checks } from './checks.js';
import { hasCaveats, hasFailed } from './ending.js';
import { History } from './history.js';
import { Logs } from './logs.js';
import { Prompt } from './prompt.js';
import type { Selection } from './selection.js';

const PARTS = { checks: Checks, diff: Changes, prompt: Prompt, logs: Logs, history: History };
export type Part = keyof typeof PARTS;

interface Props {
  readonly viewModel: ViewModel;
  readonly id: string;
  readonly part: Part;
  readonly choosePart: (part: Part) => void;
}

function outcomeOf(selection: Selection, attempt: PastAttempt, isOpen: boolean): string {
  const { verdict, voided } = attempt;
  if (verdict?.failure) return 'failed';
  if (verdict) return hasCaveats(selection, attempt) ? 'waived' : 'passed';
  return isOpen && !voided ? 'running' : 'void';
}

/** Shows the latest attempt and its winner until the user selects another. */
export function Attempts({ viewModel, id, part, choosePart }: Props): JSX.Element {
  const entries = useMemo(() => viewModel.entries.filter((entry) => taskOf(entry) === id), [viewModel.entries]);
  const attempts = useMemo(() => attemptsIn(entries), [entries]);
  const [choice, choose] = useState<{ seq: number; candidate?: number }>();
  const chosen = attempts.find(({ seq }) => seq === choice?.seq);
  const attempt = chosen ?? attempts.at(-1);
  const candidate = (chosen && choice?.candidate) ?? attempt?.winner ?? 1;
  const selection: Selection = { viewModel, id, entries, attempt, candidate };
  const isRunning = viewModel.tasks.some((task) => task.id === id && statusOf(task) === 'RUNNING');
  const Shown = PARTS[part];
  return (
    <>
      {attempts.length > 1 && (
        <fieldset class="chips" aria-label="Attempts">
          {attempts.map((one) => (
            <button
              key={one.seq}
              type="button"
              class="chip"
              data-tone={toneOf(outcomeOf(selection, one, isRunning && one === attempts.at(-1)))}
              aria-pressed={one === attempt}
              onClick={() => choose({ seq: one.seq })}
            >
              Attempt {one.number}
              {one.voided && ', void'}
            </button>
          ))}
        </fieldset>
      )}
      {attempt && attempt.candidates > 1 && (
        <fieldset class="chips" aria-label="Candidates">
          {Array.from({ length: attempt.candidates }, (_, index) => index + 1).map((number) => (
            <button
              key={number}
              type="button"
              class="chip"
              data-tone={
                hasFailed({ ...selection, candidate: number }) ? 'bad' : number === attempt.winner ? 'good' : 'idle'
              }
              aria-pressed={number === candidate}
              onClick={() => choose({ seq: attempt.seq, candidate: number })}
            >
              Candidate {number}
              {number === attempt.winner && ', the winner'}
            </button>
          ))}
        </fieldset>
      )}
      <Tabs panel="part" label="Parts" names={Object.keys(PARTS) as Part[]} chosen={part} choose={choosePart} />
      <div id="part" class="stack" role="tabpanel" aria-labelledby={`part-${part}`}>
        <Shown key={`${attempt?.seq} ${candidate}`} {...selection} />
      </div>
    </>
  );
}
