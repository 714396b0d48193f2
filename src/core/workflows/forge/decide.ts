import { refuse } from '../../base/refusal.js';
import { listSome, plural } from '../../base/text.js';
import type { Deciders, Decision } from '../../lifecycle/decision.js';
import { jsonSchemaOf } from '../../lifecycle/pending/prompt.js';
import type { AgentRequestOf } from '../../schema/events/effects.js';
import { Answered, type forgeCommands } from '../../schema/events/forge.js';
import type { AgentOutcome } from '../../schema/values/agent-outcome.js';
import { ANSWERS, STEPS, type Step } from '../../schema/values/forge-answers.js';
import { isAnswered, openQuestions } from '../../state/model/forge.js';
import { isIdle } from '../../state/selectors/run-status.js';
import { readAnswer } from '../judges/judges.js';
import { proofDefects, runProofs, shapeDefects } from './critique.js';
import { unitsOf } from './mission.js';
import { stepPrompt } from './prompts.js';

/** Since the run began or was last resumed. */
const MAX_REPAIRS = 3;

export const forgeDeciders: Deciders<typeof forgeCommands> = {
  replyToForge(decision, { replies }) {
    const questions = openQuestions(decision.state.forge);
    if (questions.length === 0) return refuse('stale', 'forge has no open question', 'resume the run');
    return decision.emit('forge.replied', {
      replies: questions.map((asked, place) => ({ ...asked, reply: replies[place]?.trim() || undefined })),
    });
  },

  scaffoldForge(decision, { answers }) {
    const { kind, options, outcome } = decision.state;
    if (kind !== 'forge' || !options.offline || outcome)
      return refuse(
        'refused',
        'only an offline forge run takes a scaffold',
        'start one with `alembic forge --offline`',
      );
    for (const answered of answers) decision.emit('forge.answered', answered);
    return decision.emit('run.finished', { status: 'DONE', reason: 'a scaffold, which no agent has read' });
  },
};

function ask(decision: Decision, step: Step): void {
  const { state } = decision;
  decision.emit('agent.requested', {
    role: 'forge',
    name: step,
    mode: step === 'prototype' ? 'scratch' : 'read-only',
    agent: step === 'review' && Object.hasOwn(state.scope.settings.agents, 'critic') ? 'critic' : undefined,
    base: state.base,
    from: state.base,
    sample: state.forge.history[step]?.times ?? 0,
    prompt: stepPrompt(state, step),
    schema: jsonSchemaOf(ANSWERS[step]),
  });
}

/** A step that fails ends the run. A resume repeats it, and keeps the steps before it. */
export function onForgeAnswered(
  decision: Decision,
  { name: step }: AgentRequestOf<'forge'>,
  outcome: AgentOutcome,
): void {
  const read = readAnswer({ ...outcome, value: { step, answer: outcome.value ?? null } }, Answered);
  if ('value' in read) decision.emit('forge.answered', read.value);
  else decision.emit('run.finished', { status: 'FAILED', reason: `the ${step} step failed: ${read.problem}` });
}

/** Returns whether the units pass the checks. Those that do not are sent back, a few times. */
function checkUnits(decision: Decision): boolean {
  const misshapen = shapeDefects(decision.state);
  if (misshapen.length === 0 && !runProofs(decision)) return false;
  const { state } = decision;
  const defects = misshapen.length > 0 ? misshapen : proofDefects(state);
  if (defects.length === 0) return true;
  const repairs = state.forge.returns.filter(({ by, seq }) => by === 'checks' && seq > state.resumedAt).length;
  const reason = `the review still fails after ${plural(repairs, 'repair')}: ${listSome(defects, 3)}`;
  if (repairs < MAX_REPAIRS) decision.emit('forge.returned', { by: 'checks', defects });
  else decision.emit('run.finished', { status: 'FAILED', reason });
  return false;
}

/** The reviewer's objections get one round of repair. Any that remain are left for the user. */
function conclude(decision: Decision): void {
  const { answers, returns } = decision.state.forge;
  const defects = answers.review?.defects ?? [];
  if (defects.length > 0 && !returns.some(({ by }) => by === 'reviewer')) {
    decision.emit('forge.returned', { by: 'reviewer', defects });
    return;
  }
  const reason = `${plural(unitsOf(answers).length, 'unit')}, whose proofs all fail before the work`;
  decision.emit('run.finished', { status: 'DONE', reason });
}

export function advanceForge(decision: Decision): void {
  const { state } = decision;
  if (state.kind !== 'forge' || state.options.offline) return;
  if (!isIdle(state) || openQuestions(state.forge).length > 0) return;
  const step = STEPS.find((candidate) => !isAnswered(state.forge, candidate));
  if (step === undefined) conclude(decision);
  else if (step !== 'review' || checkUnits(decision)) ask(decision, step);
}
