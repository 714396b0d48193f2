import { listSome, plural, shortId } from '../../../base/text.js';
import type { Grading } from '../../../schema/events/coordinated.js';
import { describeFinding } from '../../../schema/values/check-result.js';
import type { Reopening } from '../../../state/model/task.js';
import type { Lesson, LessonDetails } from '../../../workflows/publishing/lessons.js';
import type { Disclosure } from '../../audit/disclosures.js';
import { caveatsByTask } from '../../summary/caveats.js';
import type { Excerpts } from '../excerpts.js';
import { disclosureList } from './disclosures.js';
import { checkChips, checkList, patchView, proofsIn } from './evidence.js';
import { chip, code, facts, folded, html, list, type Markup, phrase, prose, sentence, type Tone } from './markup.js';

const SHOWN_FILES = 12;
const GRADE_TONES: Readonly<Record<Grading['verdict'], Tone>> = { pass: 'good', 'needs-review': 'warn', fail: 'bad' };

function changed({ change }: Lesson): Markup | string {
  if (!change) return 'Nothing.';
  const { files, lines } = change;
  const more = files.length > SHOWN_FILES && ` and ${files.length - SHOWN_FILES} more`;
  const names = files.slice(0, SHOWN_FILES).map((file) => html` ${code(file)}`);
  return html`${plural(lines, 'line')} in${names}${more}`;
}

function reopened({ reason, landed, files }: Reopening): Markup {
  const changes = files.length > 0 && `, changing ${listSome(files, SHOWN_FILES)},`;
  const before = landed ? html`It had landed as ${code(shortId(landed.rev.commit))}${changes}` : 'It had been imported';
  return html`${before} and was opened again, as ${reason}.`;
}

function evidence({ checks }: LessonDetails): Markup {
  const proofs = proofsIn(checks).map((command) => html`${chip('✓ proof', 'good')} ${code(command)}`);
  return html`<div class="row">${checkChips(checks)}</div>${list(proofs, 'proofs')}`;
}

function assessed({ grade, verdict, findings }: Grading): Markup {
  const remarks = findings.map((finding) => `${finding.severity}: ${describeFinding(finding)}`);
  return html`${chip(`${verdict} · ${grade}`, GRADE_TONES[verdict])} <small>advice only</small>${list(remarks.map(sentence))}`;
}

function technical({ change }: Lesson, details: LessonDetails, excerpts: Excerpts): Markup {
  const { commit, checks, cost, said } = details;
  const tree = checks[0]?.tree;
  const patch = change && excerpts.get(change.patch);
  return html`
    ${facts([
      ['Commit', commit && code(commit)],
      ['Checked tree', tree && code(tree)],
      ['Cost', cost],
    ])}
    <h4>Checks</h4>${checkList(checks, excerpts)}
    ${patch && html`<h4>The change</h4>${patchView(patch)}`}
    ${said && html`<h4>What the agent said, which is no evidence</h4>${prose(said)}`}`;
}

function unit(
  lesson: Lesson,
  details: LessonDetails,
  number: number,
  excerpts: Excerpts,
  caveats: readonly Disclosure[],
): Markup {
  const { id, title, parents, attempts } = lesson;
  const { asked, failures, notes, assessment, reopenings } = details;
  return html`<article class="card unit" id="unit-${number}">
    <header>
      <span class="number">${number}</span>
      <h3>${phrase(title)}</h3>
      ${title !== id && code(id)}${attempts > 1 && chip(plural(attempts, 'attempt'))}
    </header>
    ${facts([
      ['Asked', asked === undefined ? 'Only to run its proofs.' : prose(asked)],
      ['Builds on', parents.length > 0 ? listSome(parents, SHOWN_FILES) : undefined],
      ['Turned back', list(failures.map(sentence))],
      ['Reopened', list(reopenings.map(reopened))],
      [reopenings.length > 0 ? 'Mended' : 'Changed', changed(lesson)],
      ['Evidence', evidence(details)],
      ['Caveats', disclosureList(caveats, id)],
      ['Take note', list(notes.map(sentence), 'caveats')],
      ['Review', assessment && assessed(assessment)],
    ])}
    ${folded('Checks, commit and diff', technical(lesson, details, excerpts))}
  </article>`;
}

export function units(lessons: readonly Lesson[], excerpts: Excerpts, disclosures: readonly Disclosure[]): Markup {
  const caveats = caveatsByTask(disclosures);
  const told = lessons.map(
    (lesson, place) =>
      lesson.details && unit(lesson, lesson.details, place + 1, excerpts, caveats.get(lesson.id) ?? []),
  );
  const others = lessons.filter(({ details }) => !details).map(({ id }) => id);
  return html`${told}${others.length > 0 && folded(`${plural(others.length, 'more unit')}`, others.join(', '))}`;
}
