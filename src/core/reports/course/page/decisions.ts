import type { CouncilDecision, Vote } from '../../../schema/events/council.js';
import type { Opinion } from '../../../schema/events/missions.js';
import type { CouncilSession } from '../../../state/model/council.js';
import type { Validation } from '../../../state/model/mission.js';
import type { ApprovalRecord } from '../../../state/model/state.js';
import { showScore } from '../../../workflows/council/tally.js';
import type { Course, Stage } from '../../../workflows/publishing/course.js';
import {
  chip,
  code,
  facts,
  folded,
  html,
  list,
  type Markup,
  moment,
  phrase,
  prose,
  sentence,
  type Tone,
} from './markup.js';

const DECISION_TONES: Readonly<Record<CouncilDecision, Tone>> = { GO: 'good', PIVOT: 'warn', NO_GO: 'bad' };
const OPINION_TONES: Readonly<Record<Opinion['verdict'], Tone>> = { pass: 'good', fail: 'bad', invalid: 'warn' };
const RULING_TONES = { requested: 'warn', proposed: 'plain', granted: 'good', rejected: 'bad' } as const;

function vote(cast: Vote): Markup {
  if ('problem' in cast) {
    return html`<div class="row"><b>${cast.member}</b>${chip('not counted', 'warn')}</div><p>${cast.problem}</p>`;
  }
  const score = showScore(cast.score);
  const bar = html`<span class="bar" aria-hidden="true"><i style="width:${Math.round(cast.score * 10)}%"></i></span>`;
  return html`<div class="vote"><b>${cast.member}</b>${bar}<span>${score}</span></div>${prose(cast.rationale)}`;
}

function sitting({ question, votes, tally, board }: CouncilSession): Markup {
  const inOrder = board.members.flatMap(({ id }) => votes.filter(({ member }) => member === id));
  const scores = inOrder.flatMap((cast) => {
    if ('problem' in cast) return [];
    return [[cast.member, board.axes.map(({ name }) => `${name} ${cast.scores[name]}`).join(', ')] as const];
  });
  const weights = board.axes.map(({ name, weight }) => `${name} ${weight}`).join(', ');
  return html`<article class="card">
    <header><h3>Council: ${phrase(question)}</h3>${tally && chip(tally.decision, DECISION_TONES[tally.decision])}</header>
    <p>${tally?.reason}.</p>
    ${list(inOrder.map(vote), 'entries')}
    ${folded('Scores by axis', facts([['Weights', weights], ...scores]))}
  </article>`;
}

function round({ opinions, fixes, rev }: Validation, place: number): Markup {
  const heard = opinions.map((opinion) => {
    const said = opinion.verdict === 'invalid' ? [opinion.problem] : opinion.findings;
    const { validator, verdict } = opinion;
    return html`<div class="row">${validator}${chip(verdict, OPINION_TONES[verdict])}</div>${list(said.map(phrase))}`;
  });
  const mended = fixes.length > 0 && html`<p>This went back to an agent as ${code(fixes.join(', '))}.</p>`;
  return html`<div class="row"><b>Round ${place + 1}</b><small>tree ${rev.tree.slice(0, 8)}</small></div>${heard}${mended}`;
}

function milestone({ id, validations }: Stage): Markup {
  return html`<article class="card">
    <header><h3>Validators: milestone ${id}</h3>${chip('passed', 'good')}</header>
    ${list(validations.map(round), 'entries')}
  </article>`;
}

function ruling(record: ApprovalRecord): Markup {
  const what = record.type === 'requested' ? 'parked' : `${record.type} by ${record.by}`;
  return html`<div class="row">
      ${code(record.task ?? record.gate ?? '')}${chip(what, RULING_TONES[record.type])}<small>${moment(record.at)}</small>
    </div>
    <p>${sentence(record.reason ?? '')}</p>`;
}

export function decisions({ councilSessions, milestones, rulings }: Course): Markup {
  const judged = milestones.filter(({ validations }) => validations.length > 0);
  if (councilSessions.length + judged.length + rulings.length === 0) {
    return html`<p>No council sat, no validator was asked and nothing was parked.</p>`;
  }
  const approvals = html`<article class="card">
    <header><h3>Approvals</h3></header>${list(rulings.map(ruling), 'entries')}
  </article>`;
  return html`${councilSessions.map(sitting)}${judged.map(milestone)}${rulings.length > 0 && approvals}`;
}
