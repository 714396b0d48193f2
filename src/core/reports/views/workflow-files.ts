import { assessmentOf } from '../../state/model/coordinated.js';
import { COURSE_FILE } from '../../state/model/publishing.js';
import type { State } from '../../state/model/state.js';
import { inOrder } from '../../state/model/workflows.js';
import { allTasks } from '../../state/selectors/tasks.js';
import { proofResults } from '../../workflows/proofs/results.js';
import type { ViewFile } from './files.js';

const fileName = (name: string): string => `${name.replace(/[^\p{L}\p{M}\p{N}._-]/gu, '-')}.json`;

function councilFiles(state: State): ViewFile[] {
  return inOrder(state.workflows.councilSessions).map(({ sitting, question, board, rev, votes, tally }) => ({
    path: `council/${fileName(sitting)}`,
    json: { question, ...tally, tree: rev.tree, board, votes },
  }));
}

function validatorFiles(state: State): ViewFile[] {
  return inOrder(state.workflows.missions).map(({ name, title, milestones, ending }) => ({
    path: `validator/${fileName(name)}`,
    json: {
      title,
      failure: ending?.failure,
      milestones: milestones.map(({ id, units, validations, passed }) => ({
        id,
        units: units.map((unit) => unit.id),
        passed: passed !== undefined,
        unjudged: passed?.unjudged,
        rounds: validations.map(({ rev, verdict, opinions, fixes }) => ({ tree: rev.tree, verdict, opinions, fixes })),
      })),
    },
  }));
}

function reviewFiles(state: State): ViewFile[] {
  return allTasks(state).flatMap((task) => {
    const assessment = assessmentOf(state, task);
    if (!assessment) return [];
    const unitId = task.definition.id;
    const { findings: _ungraded, ...change } = assessment.inspection;
    const lenses = assessment.reports.map(({ lens, findings, problem }) => ({
      lens,
      findings: findings.length,
      problem,
    }));
    const json = { unitId, riskTier: assessment.riskTier, ...assessment.grading, lenses, change };
    return [{ path: `units/${unitId}/coordinated-verdict.json`, json }];
  });
}

export function workflowFiles(state: State): ViewFile[] {
  const proofs = [...proofResults(state)].map(([id, lines]) => ({ path: `units/${id}/proof-results.jsonl`, lines }));
  const course = state.workflows.publication?.course;
  return [
    ...councilFiles(state),
    ...proofs,
    ...validatorFiles(state),
    ...reviewFiles(state),
    ...(course ? [{ path: COURSE_FILE, blob: course }] : []),
  ];
}
