import type { State } from '../state.js';
import { allTasks } from '../tasks/select.js';
import type { ViewFile } from '../views/files.js';
import { reviewOf } from './coordinated/state.js';
import { proofResults } from './proofs/results.js';
import { COURSE_FILE } from './publishing/state.js';
import { inOrder } from './state.js';

const fileName = (name: string): string => `${name.replace(/[^\p{L}\p{M}\p{N}._-]/gu, '-')}.json`;

function councilFiles(state: State): ViewFile[] {
  return inOrder(state.gates.sittings).map(({ sitting, question, board, rev, votes, tally }) => ({
    path: `council/${fileName(sitting)}`,
    json: { question, ...tally, tree: rev.tree, board, votes },
  }));
}

function validatorFiles(state: State): ViewFile[] {
  return inOrder(state.gates.missions).map(({ name, title, milestones, ending }) => ({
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
    const review = reviewOf(state, task);
    if (!review) return [];
    const unitId = task.definition.id;
    const { findings: _ungraded, ...change } = review.inspection;
    const lenses = review.reports.map(({ lens, findings, problem }) => ({ lens, findings: findings.length, problem }));
    const json = { unitId, riskTier: review.riskTier, ...review.grading, lenses, change };
    return [{ path: `units/${unitId}/coordinated-verdict.json`, json }];
  });
}

export function gateFiles(state: State): ViewFile[] {
  const proofs = [...proofResults(state)].map(([id, lines]) => ({ path: `units/${id}/proof-results.jsonl`, lines }));
  const course = state.gates.publication?.course;
  return [
    ...councilFiles(state),
    ...proofs,
    ...validatorFiles(state),
    ...reviewFiles(state),
    ...(course ? [{ path: COURSE_FILE, blob: course }] : []),
  ];
}
