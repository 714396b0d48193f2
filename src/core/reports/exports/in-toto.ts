import type { State } from '../../state/model/state.js';
import type { Task } from '../../state/model/task.js';
import type { Trial } from '../../state/model/trial.js';
import { checkReports, lastTrialOf } from '../../state/selectors/evidence.js';
import { allTasks } from '../../state/selectors/tasks.js';
import { examinationReport } from '../views/examination.js';

/** The files that say which checks a tree must pass, and the journal that holds their results. */
function configurationOf({ id, scope, last }: State, task: Task, trial: Trial): object[] {
  const files = Object.values(scope.files).flatMap((file) =>
    file ? [{ name: file.path, digest: { sha256: file.blob.slice('sha256:'.length) } }] : [],
  );
  const checks = checkReports(trial).map(({ check, status, summary, command, log, seq }) => ({
    check,
    status,
    summary,
    command,
    log,
    seq,
  }));
  const annotations = {
    run: id,
    task: task.definition.id,
    head: { seq: last.seq, hash: last.hash },
    unverified: task.unverified,
    notes: task.verdict?.notes,
    examination: examinationReport(task),
    checks,
  };
  return [...files, { name: 'events.jsonl', uri: `alembic:run/${id}`, annotations }];
}

function statementOf(state: State, task: Task): object[] {
  const trial = lastTrialOf(state, task);
  if (!task.landed || !trial) return [];
  const checks = checkReports(trial);
  const named = (status: string): string[] => checks.filter((one) => one.status === status).map(({ check }) => check);
  // On a tree that landed, a check can only have failed if a person waived it or the examiner ruled on it.
  const warnedTests = named('failed');
  const isQualified = warnedTests.length > 0 || task.unverified || checks.some(({ excused }) => excused?.length);
  const { commit, tree } = task.landed.rev;
  return [
    {
      _type: 'https://in-toto.io/Statement/v1',
      subject: [{ name: task.definition.id, digest: { gitCommit: commit, gitTree: tree } }],
      predicateType: 'https://in-toto.io/attestation/test-result/v0.1',
      predicate: {
        result: isQualified ? 'WARNED' : 'PASSED',
        configuration: configurationOf(state, task, trial),
        passedTests: named('passed'),
        warnedTests,
        failedTests: [],
      },
    },
  ];
}

/** An unsigned statement for each task that is DONE with evidence. An imported task has none. */
export function inTotoStatements(state: State): object[] {
  return allTasks(state).flatMap((task) => statementOf(state, task));
}
