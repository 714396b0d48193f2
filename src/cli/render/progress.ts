import { oneLine, showDuration } from '../../core/base/text.js';
import { questionsOf } from '../../core/lifecycle/approvals/decide.js';
import { tierOf } from '../../core/lifecycle/approvals/park.js';
import { describeEvent, taskOf } from '../../core/reports/log/narrate.js';
import { BASE_CHECK_BEGUN } from '../../core/reports/log/workflows.js';
import { baseStanding } from '../../core/reports/views/base-check.js';
import type { Entry } from '../../core/schema/events/table.js';
import { isLanding, isQueued } from '../../core/state/model/attempt.js';
import { findCouncilSession, RUN_SESSION } from '../../core/state/model/council.js';
import type { State } from '../../core/state/model/state.js';
import { findTask, taskAt, taskCount } from '../../core/state/selectors/tasks.js';
import { waitsOf } from '../../core/state/selectors/waits.js';
import type { Activity } from '../../effects/store/runs/activity.js';
import type { Run } from '../../effects/store/runs/run.js';
import type { Cli } from '../context/cli.js';
import { table } from './table.js';

export interface Progress {
  onActivity(activity: Activity): void;
  /** Prints above the live rows, which would otherwise be drawn over the warning. */
  warn(text: string): void;
  stop(): void;
}

/** A T0 task prints nothing unless it fails. A T2 task prints a notice when it lands. */
function lineFor(cli: Cli, state: State, entry: Entry): string | undefined {
  const sentence = entry.type === 'run.finished' || entry.type === 'run.halted' ? undefined : describeEvent(entry);
  if (!sentence) return undefined;
  const id = taskOf(entry);
  const task = id === undefined ? undefined : findTask(state, id);
  const tier = task && tierOf(state, task.definition);
  const isTrouble =
    entry.type === 'approval.requested' ||
    entry.type === 'task.reopened' ||
    (entry.type === 'verdict.reached' && entry.data.failure);
  if (tier === 'T0' && !isTrouble) return undefined;
  const until =
    entry.type === 'effect.deferred' && entry.data.until > 0
      ? ` (until ${new Date(entry.data.until).toLocaleString()})`
      : '';
  const notice = tier === 'T2' && entry.type === 'task.landed' ? ' (notice: a T2 task has landed)' : '';
  const text = `${oneLine(sentence, 300)}${until}${notice}`;
  const painted = isTrouble ? cli.paint.yellow(text) : entry.type === 'task.landed' ? cli.paint.green(text) : text;
  return id === undefined ? painted : `[${id}] ${painted}`;
}

const SHOWN_QUESTIONS = 5;

/** Earlier events that still keep the run, or a part of it, waiting. */
function openingLines(state: State): string[] {
  const parked = questionsOf(state).filter(({ approval, rejected }) => approval.task !== undefined && !rejected);
  const sitting = findCouncilSession(state, RUN_SESSION);
  return [
    ...(baseStanding(state)?.status === 'pending' ? [BASE_CHECK_BEGUN] : []),
    ...(sitting && !sitting.tally ? [`the council is voting: ${sitting.question}`] : []),
    ...parked
      .slice(0, SHOWN_QUESTIONS)
      .map(({ subject, approval }) => `[${subject}] PARKED: ${oneLine(approval.reason, 300)}`),
    ...waitsOf(state, Date.now()),
  ];
}

const JUDGEMENTS: readonly string[] = ['council.voted', 'validator.answered', 'lens.reported'];

/** Leaves out "agent finished" when the next line is that judge's answer. */
function withoutRedundant(entries: readonly Entry[]): Entry[] {
  return entries.filter(
    ({ type }, place) => type !== 'agent.finished' || !JUDGEMENTS.includes(entries[place + 1]?.type ?? ''),
  );
}

const FRAME_MS = 200;
const SHOWN_TASKS = 12;

/** Plain lines in a pipe. On a terminal, the tasks under way also stay below them, with what each is doing. */
export async function followProgress(cli: Cli, run: Run): Promise<Progress> {
  for (const line of openingLines(run.state)) cli.say(line);
  const live = cli.screen.isTTY
    ? (await import('log-update')).createLogUpdate(cli.screen, { showCursor: true })
    : undefined;
  const doing = new Map<string, string>();
  const since = new Map<string, number>();

  function draw(): void {
    const { state } = run;
    const rows = state.active.slice(0, SHOWN_TASKS).map((slot) => {
      const { definition, attempt } = taskAt(state, slot);
      const elapsed = showDuration(Date.now() - (since.get(definition.id) ?? Date.now()));
      const phase = isLanding(attempt) ? 'landing' : attempt && isQueued(attempt) ? 'checking' : 'working';
      return [
        `  ${definition.id}`,
        `attempt ${attempt?.number}`,
        phase,
        elapsed,
        cli.paint.dim(oneLine(doing.get(definition.id) ?? '', 50)),
      ];
    });
    const total = taskCount(state);
    const tally = total > 0 ? `${state.counts.DONE} of ${total} DONE` : 'no task has been declared';
    live?.(`${table(rows)}\n${cli.paint.bold(`  ${tally}`)}`);
  }

  const timer = live && setInterval(draw, FRAME_MS);
  const unsubscribe = run.subscribe((entries) => {
    for (const entry of entries) {
      if (entry.type === 'attempt.started') since.set(entry.data.task, Date.now());
      if (entry.type === 'work.submitted' || entry.type === 'verdict.reached') doing.delete(entry.data.task);
    }
    const lines = withoutRedundant(entries).flatMap((entry) => lineFor(cli, run.state, entry) ?? []);
    if (lines.length === 0) return;
    live?.clear();
    cli.say(lines.join('\n'));
  });
  return {
    onActivity({ task, text }) {
      if (task !== undefined) doing.set(task, text);
    },
    warn(text) {
      live?.clear();
      cli.warn(text);
    },
    stop() {
      clearInterval(timer);
      unsubscribe();
      live?.clear();
    },
  };
}
