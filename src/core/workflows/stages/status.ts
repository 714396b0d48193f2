import { listSome, plural } from '../../base/text.js';
import { isInSession, RUN_SESSION } from '../../state/model/council.js';
import { COURSE_FILE, publicationOf } from '../../state/model/publishing.js';
import type { State } from '../../state/model/state.js';
import { allMilestones, inOrder } from '../../state/model/workflows.js';
import { cleanPass, finalTrial } from '../../state/selectors/clean-check.js';
import { currentCouncilSession, holdsWork } from '../../state/selectors/council-hold.js';
import { allTasks } from '../../state/selectors/tasks.js';
import { judgeTrial } from '../../state/selectors/trials.js';
import { describeTally } from '../council/tally.js';
import { assertionsOf, findUnfulfilled } from '../missions/coverage.js';

/** The status of one of the five stages. `waiting` means waiting for a person. */
export interface StageStatus {
  readonly gate: 'scope' | 'council' | 'proof' | 'validator' | 'publish';
  readonly status: 'pending' | 'waiting' | 'passed' | 'failed' | 'skipped';
  readonly detail: string;
}

type Standing = Omit<StageStatus, 'gate'>;

function scope({ scope: { files }, amendedAt }: State): Standing {
  const frozen = Object.values(files).flatMap((file) => file?.path ?? []);
  return { status: 'passed', detail: `froze ${listSome(frozen)}${amendedAt > 0 ? '; amended since' : ''}` };
}

function council(state: State): Standing {
  const tally = currentCouncilSession(state)?.tally;
  const said = tally && describeTally(tally);
  const { approval, ruling } = state.approvals.council ?? {};
  if (!holdsWork(state)) {
    if (!ruling) return said ? { status: 'passed', detail: said } : { status: 'skipped', detail: 'not asked for' };
    return { status: 'passed', detail: `approved by ${ruling.by}, ${said ? `after ${said}` : 'with no council'}` };
  }
  if (approval && !ruling) return { status: 'waiting', detail: approval.reason };
  if (ruling?.granted === false) {
    return { status: 'failed', detail: ruling.by === 'council' ? `${ruling.reason}` : `rejected by ${ruling.by}` };
  }
  return {
    status: 'pending',
    detail: isInSession(state, RUN_SESSION) ? 'it is sitting' : 'it has yet to see the amended tasks',
  };
}

function proof(state: State): Standing {
  const tasks = allTasks(state);
  const stuck = tasks.filter(({ status }) => status === 'FAILED' || status === 'PARKED');
  const broken = stuck.filter(({ verdict }) => verdict?.failure?.check === 'proof');
  if (broken.length > 0) {
    return { status: 'failed', detail: `a proof fails in ${listSome(broken.map(({ definition }) => definition.id))}` };
  }
  const count = new Set(tasks.flatMap(({ definition }) => definition.proof ?? [])).size;
  if (count === 0) return { status: 'skipped', detail: 'no task names a proof' };
  const trial = finalTrial(state);
  const judgement = trial && judgeTrial(trial);
  if (judgement?.is === 'failed' && (judgement.check.kind === 'proof' || !trial?.clean))
    return { status: 'failed', detail: `on the final tree, ${judgement.result.summary}` };
  return judgement?.is === 'passed' || cleanPass(state)
    ? { status: 'passed', detail: `${plural(count, 'proof')} held on the final tree` }
    : { status: 'pending', detail: `${plural(count, 'proof')} must hold on the final tree` };
}

/** Why milestones passed with no validator, as the end of a sentence. Empty if none did. */
export function whereUnjudged(state: State): string {
  const reasons = new Set(allMilestones(state).flatMap(({ passed }) => passed?.unjudged ?? []));
  return [...reasons].map((reason) => `where ${reason}`).join(', and ');
}

function validator(state: State): Standing {
  const milestones = allMilestones(state);
  const unclaimed = findUnfulfilled(state)?.message;
  if (unclaimed && state.outcome?.reason.endsWith(unclaimed)) return { status: 'failed', detail: unclaimed };
  if (milestones.length === 0) return { status: 'skipped', detail: 'there are no milestones' };

  for (const { ending, milestones: own, current } of inOrder(state.workflows.missions)) {
    const verdict = own[current]?.validations.at(-1)?.verdict;
    if (ending && verdict) return { status: 'failed', detail: `milestone ${own[current]?.id} is ${verdict}` };
  }
  const passed = milestones.flatMap((milestone) => milestone.passed ?? []);
  const progress = `${passed.length} of ${plural(milestones.length, 'milestone')} passed`;
  if (passed.length < milestones.length || unclaimed) return { status: 'pending', detail: progress };

  const assertions = assertionsOf(state).length;
  const unjudged = whereUnjudged(state);
  const parts = [
    progress,
    assertions > 0 && `${plural(assertions, 'assertion')} covered`,
    unjudged && `only the deterministic floor ran ${unjudged}`,
  ];
  return { status: 'passed', detail: parts.filter(Boolean).join('; ') };
}

function publish(state: State): Standing {
  const question = state.approvals.publish;
  if (state.outcome?.status === 'DONE') {
    const { locations, doubt } = publicationOf(state) ?? {};
    const places = [`${COURSE_FILE} in the run's folder`, locations?.branch, locations?.command].filter(Boolean);
    const unknown = doubt ? '; whether the publish command took it is not known' : '';
    const pull = locations?.['pull-request'] ? `; the pull request is ${locations['pull-request']}` : '';
    return { status: 'passed', detail: `the course is ${places.join(', and at ')}${unknown}${pull}` };
  }
  if (question && !question.ruling) return { status: 'waiting', detail: question.approval.reason };
  if (question?.ruling?.granted === false) return { status: 'failed', detail: `rejected by ${question.ruling.by}` };
  return { status: 'pending', detail: 'it follows the other gates' };
}

/** Only an unattended run of a DAG or a plan has stages. */
export function stageStatuses(state: State): StageStatus[] {
  if (state.kind !== 'dag' && state.kind !== 'plan') return [];
  return [
    { gate: 'scope', ...scope(state) },
    { gate: 'council', ...council(state) },
    { gate: 'proof', ...proof(state) },
    { gate: 'validator', ...validator(state) },
    { gate: 'publish', ...publish(state) },
  ];
}
