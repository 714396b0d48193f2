import { listSome } from '../../../base/text.js';
import type { Course } from '../../../workflows/publishing/course.js';
import type { StageStatus } from '../../../workflows/stages/status.js';
import type { Exceptions } from '../../summary/caveats.js';
import type { Excerpts } from '../excerpts.js';
import { disclosureList } from './disclosures.js';
import { checkList, proofsIn } from './evidence.js';
import { chip, code, facts, folded, html, list, type Markup, phrase, sentence } from './markup.js';

const PURPOSES: Readonly<Record<StageStatus['gate'], string>> = {
  scope: 'What was asked, and the rules for checking it, are frozen first. No agent can move the target.',
  council: 'Agents that change nothing score whether the work should begin. Their scores decide, not their words.',
  proof: 'A proof is a command that must exit 0. It gets one try on each tree, and must hold again at the end.',
  validator: 'Agents that did not build a milestone judge it. One rejection sends it back.',
  publish: 'Only a run that has passed the others gets a course.',
};

export function gates({ gates: standings }: Course): Markup {
  const steps = standings.map(({ gate, status, detail }) => {
    // The page is written before the publish stage has passed.
    const [word, what] = gate === 'publish' ? ['passed', 'this page'] : [status, detail];
    return html`<li class="${word}">
      <div class="row"><h3>${gate}</h3>${chip(word, word === 'passed' ? 'good' : 'plain')}</div>
      <p>${PURPOSES[gate]}</p>
      <p class="here">In this run: ${sentence(what)}.</p>
    </li>`;
  });
  return html`<ol class="gates">${steps}</ol>`;
}

export function contract({ assertions }: Course): Markup | undefined {
  const rows = assertions.map(
    ({ id, title, unit }) =>
      html`<div class="row">${code(id)}${unit && chip(`✓ proved by ${unit}`, 'good')}</div><p>${phrase(title)}</p>`,
  );
  if (rows.length === 0) return undefined;
  return html`<article class="card"><header><h3>The contract</h3></header>${list(rows, 'entries')}</article>`;
}

/** What a reader should not take for granted. */
function limitsOf({ lessons }: Course, unexamined: readonly string[]): string[] {
  const named = (ids: readonly string[], say: (names: string) => string): string[] =>
    ids.length > 0 ? [say(listSome(ids))] : [];
  const unproved = lessons
    .filter(({ details }) => details && proofsIn(details.checks).length === 0)
    .map(({ id }) => id);
  return [
    'A check shows only what it tests. Read the proofs to see whether they ask for what you need.',
    ...named(unexamined, (names) => `No examiner compared the work with its task: ${names}.`),
    ...named(unproved, (names) => `With no proof of their own, only the project's checks: ${names}.`),
    'The hash exposes a rewritten journal only if this page was kept out of reach of whoever rewrote it.',
  ];
}

export function trust(course: Course, excerpts: Excerpts, { disclosures, unexamined }: Exceptions): Markup {
  const { runId, head, base, result, branch, finalChecks } = course;
  const commands = [
    '# is the journal whole, and is this hash in it?',
    `alembic audit ${runId} --head ${head.hash}`,
    '# run the checks again',
    `alembic audit ${runId} --rerun`,
    '# read the whole change',
    `git diff ${base.commit.slice(0, 12)} ${result.commit.slice(0, 12)}`,
  ];
  const record = facts([
    ['Branch', code(branch)],
    ['Base commit', code(base.commit)],
    ['Final commit', code(result.commit)],
    ['Final tree', code(result.tree)],
  ]);
  const heading = course.isClean ? 'On the final tree, in a fresh copy' : 'On the final tree';
  const final = finalChecks.length > 0 && html`<h4>${heading}</h4>${checkList(finalChecks, excerpts)}`;
  return html`<p>No agent can declare its own work done. Each result above belongs to the exact files that were
      checked, and was written to a journal in which every line seals the ones before it.</p>
    <div class="card seal">
      <small>Head hash, at line ${head.seq} of the journal</small>${code(head.hash)}
      ${folded('Check it yourself', html`<pre>${commands.join('\n')}</pre>${record}${final}`)}
    </div>
    <h3>Waivers, rulings and other exceptions</h3>
    ${disclosureList(disclosures) ?? html`<p>There were none.</p>`}
    <h3>What this page does not show</h3>
    ${list(limitsOf(course, unexamined))}`;
}
