import { raw } from 'hono/html';
import { oneLine, plural } from '../../../base/text.js';
import type { Course } from '../../../workflows/publishing/course.js';
import { countKinds, type Exceptions, isCaveat } from '../../summary/caveats.js';
import type { Summary } from '../../summary/summary.js';
import type { Excerpts } from '../excerpts.js';
import { outlineOf } from '../outline.js';
import { decisions } from './decisions.js';
import { code, facts, html, type Markup, moment, phrase, prose } from './markup.js';
import { picture } from './picture.js';
import { STYLE } from './style.js';
import { contract, gates, trust } from './trust.js';
import { units } from './units.js';

/** The page has no script and loads nothing. This policy enforces that even if some text is not escaped. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

interface Chapter {
  readonly id: string;
  readonly name: string;
  readonly body: Markup;
}

function figures({ lessons, cost }: Course, { files }: Summary): Markup {
  const attempts = lessons.reduce((sum, lesson) => sum + lesson.attempts, 0);
  const counts = [
    ['Units done', lessons.length],
    ['Attempts', attempts],
    ['Files changed', files.length],
    ['Agent calls', cost.calls],
  ];
  return html`<dl class="figures">${counts.map(([name, count]) => html`<div><dt>${name}</dt><dd>${count}</dd></div>`)}</dl>`;
}

function costs({ cost: { calls, spent, cached, saved } }: Course): Markup {
  return html`<p>As the agents reported it. A cost that one did not report is unknown, never zero.</p>
    <div class="card">${facts([
      ['Spent', `${spent}, in ${plural(calls, 'agent call')}`],
      ['Saved', cached > 0 ? `${saved}, in ${plural(cached, 'answer')} from the cache` : undefined],
    ])}</div>`;
}

function chaptersOf(course: Course, excerpts: Excerpts, exceptions: Exceptions): Chapter[] {
  const written = course.goal && excerpts.get(course.goal);
  const goal = html`<div class="card">${prose(written ?? course.title)}</div>${contract(course)}`;
  const route = html`<p>The work was cut into units. An arrow means that one had to be done before the next could
    begin.</p>${picture(outlineOf(course))}`;
  const work = html`<p>In the order in which they joined the branch. Each was first checked on exactly the files that
    the branch would then hold.</p>${units(course.lessons, excerpts, exceptions.disclosures)}`;
  return [
    { id: 'goal', name: 'The goal', body: goal },
    { id: 'route', name: 'The route', body: route },
    ...(course.lessons.length > 0 ? [{ id: 'work', name: 'The work', body: work }] : []),
    { id: 'gates', name: 'The five gates', body: gates(course) },
    { id: 'decisions', name: 'The decisions', body: decisions(course) },
    { id: 'cost', name: 'The cost', body: costs(course) },
    { id: 'trust', name: 'Why trust it', body: trust(course, excerpts, exceptions) },
  ];
}

/** One HTML file that needs nothing else. The same course always gives the same bytes. */
export function renderCourse(course: Course, excerpts: Excerpts, summary: Summary): string {
  const chapters = chaptersOf(course, excerpts, summary);
  const caveats = countKinds(summary.disclosures.filter(isCaveat));
  const title = oneLine(course.title);
  return String(html`<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="${POLICY}">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${title}</title>
  <style>${raw(STYLE)}</style>
</head>
<body>
  <header class="cover">
    <p class="eyebrow">The course of an alembic run</p>
    <h1>${phrase(title)}</h1>
    <p class="lede">What was asked, what was done, and the evidence for it. Read straight down for the plain story,
      and unfold a section for the technical one.</p>
    ${caveats && html`<p class="caveats">The work was accepted with <a href="#trust">caveats</a>: ${caveats}.</p>`}
    ${figures(course, summary)}
    <nav>${chapters.map(({ id, name }) => html`<a href="#${id}">${name}</a>`)}</nav>
  </header>
  <main>${chapters.map(({ id, name, body }) => html`<section id="${id}"><h2>${name}</h2>${body}</section>`)}</main>
  <footer>Run ${code(course.runId)}, begun ${moment(course.startedAt)}. Written from its journal, not by an agent.</footer>
</body>
</html>
`);
}
