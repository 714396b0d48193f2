import { because, oneLine } from '../../base/text.js';
import { describeFinding } from '../../schema/values/check-result.js';
import type { Counterexample, DoubtRuling, ExaminationResult } from '../../schema/values/examination.js';
import { resultOfExamination } from '../../state/model/examination.js';
import type { State } from '../../state/model/state.js';
import type { Task } from '../../state/model/task.js';
import { allTasks } from '../../state/selectors/tasks.js';
/** What the examiner made of a task's work, as `--json` prints it. */
export interface ExaminationReport {
  readonly outcome: ExaminationResult['outcome'] | 'not examined';
  readonly agent?: string;
  readonly why?: string;
  readonly rulings?: readonly DoubtRuling[];
  /** All that were confirmed on any attempt. Work that landed passes them. */
  readonly counterexamples?: readonly Counterexample[];
}

/** Of the work that landed, or else the latest. A task with no prompt has nothing to be examined against. */
export function examinationReport(task: Task): ExaminationReport | undefined {
  const examination = task.landed ? task.landed.examination : task.examination;
  const result = resultOfExamination(examination);
  const { counterexamples } = task;
  if (!result)
    return task.landed && task.definition.prompt !== null ? { outcome: 'not examined', counterexamples } : undefined;
  const { outcome, why, rulings } = result;
  return { outcome, agent: examination?.agent, why, rulings, counterexamples };
}

export function unexaminedTasks(state: State): Task[] {
  return allTasks(state).filter((task) => examinationReport(task)?.outcome === 'not examined');
}

export function describeRuling({ doubt, justified, why }: DoubtRuling): string {
  return `the examiner ruled ${justified ? 'justified' : 'unjustified'} (${describeFinding(doubt)})${because(why)}`;
}

export function examinationLines(task: Task): string[] {
  const report = examinationReport(task);
  if (!report) return [];
  const { outcome, agent, rulings = [], counterexamples = [] } = report;
  return [
    outcome === 'not examined' ? 'It was not examined.' : `Its examination by ${agent} ended as ${outcome}.`,
    ...rulings.map((ruling) => `  ${oneLine(describeRuling(ruling), 600)}`),
    ...counterexamples.map(
      ({ file, requirement }) => `  counterexample ${oneLine(file.path)}, for "${oneLine(requirement)}" (${file.blob})`,
    ),
  ];
}
