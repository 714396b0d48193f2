import { digestOf } from '../../base/digest.js';
import { because, showCommand } from '../../base/text.js';
import { grant, rulingOn } from '../../lifecycle/approvals/ruling.js';
import type { Decision } from '../../lifecycle/decision.js';
import type { Destination } from '../../schema/events/publishing.js';
import type { Publisher } from '../../schema/values/settings.js';
import { COURSE_FILE, publicationOf } from '../../state/model/publishing.js';
import type { State } from '../../state/model/state.js';
import { taskCount } from '../../state/selectors/tasks.js';

const STAGE = 'publish';

/** `--offline` publishes only into the run's folder. A run that changed nothing has no pull request. */
function publisherOf(state: State): Publisher {
  if (state.options.offline) return {};
  const { publish } = state.scope.settings;
  return publish.pr && state.head.tree === state.base.tree ? { ...publish, pr: false } : publish;
}

function destinationsOf({ branch, command, lookup, pr }: Publisher): Destination[] {
  const destinations: Destination[] = [{ target: 'folder' }];
  if (branch) destinations.push({ target: 'branch', branch });
  if (command) destinations.push({ target: 'command', command, lookup });
  if (pr) destinations.push({ target: 'pull-request' });
  return destinations;
}

function describePublishing({ branch, command, pr }: Publisher): string {
  const ways = [branch && `to the branch ${branch}`, command && `with \`${showCommand(command)}\``].filter(Boolean);
  const pushing = 'the branch is ready to be pushed for a pull request';
  if (ways.length === 0 && pr) return `every task is DONE, and ${pushing}`;
  if (ways.length === 0) return "every task is DONE, and the course is ready to be published into the run's folder";
  return `every task is DONE, and ${COURSE_FILE} in the run's folder is ready to be published ${ways.join(' and ')}${pr ? `, and ${pushing}` : ''}`;
}

/** Asks a person, unless exactly this was asked before. `--yes` answers only where `confirmable`. */
function consent(decision: Decision, what: unknown, reason: string, confirmable: boolean): boolean | undefined {
  const { approvals, options } = decision.state;
  const digest = digestOf(what);
  const question = approvals[STAGE];
  const isConfirmed = confirmable && options.confirmed;
  if (question?.approval.digest === digest) {
    if (question.ruling || !isConfirmed) return question.ruling?.granted;
    grant(decision, rulingOn(question.approval, decision.actor, '--yes'));
    return true;
  }
  if (question && !question.ruling)
    decision.emit('approval.withdrawn', { gate: STAGE, reason: 'what it was about has changed' });
  if (!isConfirmed) decision.emit('approval.requested', { gate: STAGE, kind: 'gate', reason, digest });
  return isConfirmed || undefined;
}

/** Withdraws the request to publish if an amendment has added work to the run. */
export function dropEarlyQuestion(decision: Decision): void {
  const { state } = decision;
  const question = state.approvals[STAGE];
  if (!question || question.ruling || state.counts.DONE === taskCount(state)) return;
  decision.emit('approval.withdrawn', { gate: STAGE, reason: 'there is more work to do first' });
}

/** Publishes the course to each target in turn. Returns whether nothing is left to publish. */
export function advancePublishing(decision: Decision): boolean {
  const { state } = decision;
  const { tree } = state.head;
  const publisher = publisherOf(state);
  const destinations = destinationsOf(publisher);
  const publication = publicationOf(state);
  const destination = destinations.find(({ target }) => publication?.locations[target] === undefined);
  if (!destination) return true;

  if (publication?.doubt) {
    const reason = `${publication.doubt.reason}. Look for the course there: approve to publish it again, or reject to leave it`;
    const again = consent(decision, publication.doubt, reason, false);
    if (again) decision.emit('publish.requested', { destination, tree });
    return again === false;
  }

  // The course is written to the run's folder first, so that the person can read it before approving.
  const isPreview = destination.target === 'folder' && destinations.length > 1;
  // A DAG does not ask for a course, so one that stays in the run's folder needs no approval.
  const isByProduct = destination.target === 'folder' && state.kind === 'dag';
  const approved =
    isPreview || isByProduct || consent(decision, { tree, publisher }, describePublishing(publisher), true);
  if (approved) decision.emit('publish.requested', { destination, tree });
  const ruling = state.approvals[STAGE]?.ruling;
  if (approved === false && ruling) {
    const reason = `Publish Gate failed: rejected by ${ruling.by}${because(ruling.reason)}`;
    decision.emit('run.finished', { status: 'FAILED', reason });
  }
  return false;
}
