import { describe, expect, it } from 'vitest';
import { patchExcerpt, quotedLogs, quotedTexts } from '../../../src/core/reports/course/excerpts.js';
import { type Outline, outlineOf } from '../../../src/core/reports/course/outline.js';
import { checkList, patchView } from '../../../src/core/reports/course/page/evidence.js';
import { prose } from '../../../src/core/reports/course/page/markup.js';
import { renderCourse } from '../../../src/core/reports/course/page/page.js';
import { picture } from '../../../src/core/reports/course/page/picture.js';
import { disclosuresIn } from '../../../src/core/reports/summary/caveats.js';
import { summaryOf } from '../../../src/core/reports/summary/summary.js';
import { type Course, courseOf } from '../../../src/core/workflows/publishing/course.js';
import { BLOB, failed, PASSED, type Story, workOf } from '../../support/story.js';
import { SUSPECT } from '../reports/audit/stories.js';
import { numbered, steady } from '../reports/steady.js';
import {
  amend,
  ballot,
  call,
  dagRun,
  endPlan,
  inTurn,
  judges,
  mission,
  NO_JSON,
  PASS,
  planRun,
  rejection,
  unit,
} from './world.js';

const courseIn = ({ state }: Story) => courseOf(state, state.last);

const summaryIn = ({ state, entries }: Story) =>
  summaryOf(state, disclosuresIn(entries), { files: [{ status: 'added', path: 'a' }], touches: new Map() });

function pageOf(run: Story, quoted = 'quoted') {
  const course = courseIn(run);
  const blobs = [...quotedTexts(course).keys(), ...quotedLogs(course)];
  return renderCourse(course, new Map(blobs.map((blob) => [blob, quoted])), summaryIn(run));
}

function linksOf(run: Story) {
  const { stops, links } = outlineOf(courseIn(run));
  return links.map((ends) => ends.map((place) => stops[place]?.label).join('>')).sort();
}

/** The page without its style sheet, which only a browser can judge, and with a line for each part. */
const markupOf = (run: Story, page: string) =>
  `${steady(run, page)
    .replace(/(?<=<style>)[^<]+/, '…')
    .replace(/\s+/g, ' ')
    .replace(/ ?(<(?:section|article|footer|li|dt|g|p|path|details|h[1-4])\b)/g, '\n$1')
    .trim()}\n`;

it('tells a plain run plainly', async () => {
  const run = dagRun({ a: [], b: { title: 'Only checks', prompt: null, dependsOn: ['a'] } }).settle();
  await expect(markupOf(run, pageOf(run, '+a'))).toMatchFileSnapshot('snapshots/plain-course.txt');
});

const chapterOf = (run: Story, id: string) =>
  markupOf(run, new RegExp(`<section id="${id}">.*?</section>`, 's').exec(pageOf(run))?.[0] ?? '');

it('describes the goal, the contract and the proofs of a plan', async () => {
  const check = (definition: object) =>
    'command' in definition
      ? { ...PASSED, command: ['bash', '-c', `${definition.command}`], log: workOf('log').patch }
      : { ...PASSED, log: workOf('unquoted').patch };
  const world = { check, agent: () => ({ usage: { usd: 0, tokens: 0 }, saved: { usd: 0.5, tokens: 9 } }) };
  const run = mission({ units: [unit('a', { fulfills: 'VAL-1' })] }, world, {
    assertions: ['VAL-1'],
    options: { offline: true },
  });
  await expect(['goal', 'work', 'cost', 'trust'].map((id) => chapterOf(run, id)).join('')).toMatchFileSnapshot(
    'snapshots/plan-course.txt',
  );
});

it('tells who decided what', async () => {
  const world = judges({
    lawyer: NO_JSON,
    optimist: ballot(9.26),
    scrutiny: inTurn(rejection('it leaks'), PASS),
    'user-testing': inTurn(NO_JSON, PASS),
  });
  const run = call(planRun(), 'council', { question: 'Go?', board: ['contrarian', 'optimist', 'lawyer', 'user'] });
  call(run, 'mission', { units: [unit('a', { tier: 'T4' })] })
    .do('reject', { subject: 'a', reason: 'not yet' })
    .do('propose', {})
    .approve('a')
    .settle(world)
    .approve('m1-fix-1')
    .settle(world);
  await expect(chapterOf(endPlan(run).settle(), 'decisions')).toMatchFileSnapshot('snapshots/decisions.txt');
});

it('tells what a reader should not take for granted about a unit', async () => {
  const work = { ...workOf('wide'), files: numbered(13, 'f'), lines: 40 };
  const run = dagRun(
    { a: { title: 'Wide', prompt: ' ' } },
    { options: { coordinated: true, overrides: { verify: false } } },
  );
  run.settle({ check: () => failed(), holds: (input) => input.kind === 'agent' && input.attempt === 2 });
  const world = {
    ...judges({ builder: { work, excerpt: '' } }),
    check: ({ kind }: { kind: string }) => (kind === 'lint' ? SUSPECT : undefined),
  };
  amend(run, { gateTimeoutSeconds: 5 }).settle(world).approve('a').settle(world);
  const limits = chapterOf(run, 'trust').replace(/.*(?=<h3>Waivers)/s, '');
  await expect(chapterOf(run, 'work') + limits).toMatchFileSnapshot('snapshots/caveats.txt');
});

it('has no chapter on the work of a run that had none', () => {
  expect(pageOf(dagRun({}).settle()).match(/(?<=<section id=")\w+/g)).toEqual([
    'goal',
    'route',
    'gates',
    'decisions',
    'cost',
    'trust',
  ]);
});

it('tells the units in the order in which they landed, and nothing that came after it was asked for', () => {
  const run = dagRun({ a: { tier: 'T4' }, b: [] }).settle();
  const { seq } = run.state.last;
  const course = courseOf(run.approve('a').settle().state, { seq: seq + 1, hash: '' });
  expect([course.lessons.map(({ id }) => id), course.rulings.map(({ type }) => type)]).toEqual([
    ['b', 'a'],
    ['requested'],
  ]);
});

it('quotes each file of a patch, however large another is', () => {
  const file = (name: string, lines: number) => `diff --git a/${name} b/${name}\n${`+${name}\n`.repeat(lines)}`;
  const excerpt = patchExcerpt(file('a', 3) + file('data', 50_000) + file('z', 200), 2000);
  expect(excerpt.length).toBeLessThan(2010);
  for (const part of [file('a', 3), file('data', 100), file('z', 200)]) expect(excerpt).toContain(part);
  expect(
    patchExcerpt(
      numbered(10)
        .map((name) => file(name, 1))
        .join(''),
      900,
    ),
  ).toContain('and 7 more files');
});

it('marks each line of a patch for what it is', () => {
  const lines = [
    ['file', 'diff --git a/x b/x'],
    ...['new file mode', 'index 1..2', '--- /dev/null', '+++ "b/é"', '@@ -1 +1 @@'].map((line) => ['meta', line]),
    ...['+new', '+++ b/counter', '+ index 1'].map((line) => ['added', line]),
    ...['-old', '--- comment'].map((line) => ['removed', line]),
    ['', ' @@ kept'],
    ['file', 'diff --git a/y b/y'],
    ['meta', '--- a/y'],
  ];
  const view = String(patchView(lines.map(([, line]) => `${line}\r\n`).join('')));
  expect(view.match(/(?<=<span class=")\w*/g)).toEqual(lines.map(([kind]) => kind));
});

it.each([
  ['errored', '<span class="chip bad">errored</span>'],
  ['not-applicable', '<span class="chip plain">did not apply</span>'],
] as const)('does not show a check that is %s as a pass', (status, chip) => {
  expect(
    String(checkList([{ check: 'lint', status, summary: '', tree: '', seq: 1, durationMs: 1 }], new Map())),
  ).toContain(chip);
});

it("renders Markdown below the page's own headings, with nothing that leads anywhere", () => {
  expect(String(prose('# Goal\n\n*a* [b](https://b) ![c](c) <https://d> [e]\n\n[e]: https://e'))).toBe(
    '<div class="prose"><h4>Goal</h4>\n<p><em>a</em> b (https://b) c (c) https://d e (https://e)</p>\n</div>',
  );
});

describe('a large run', () => {
  function courseWith(count: number, fieldsOf: (place: number) => object): Course {
    const course = courseIn(dagRun({ a: [] }).settle());
    const lessons = numbered(count).map((id, place) => ({ ...course.lessons[0], id, ...fieldsOf(place) }));
    return { ...course, lessons } as Course;
  }
  const notesOf = (course: Course) =>
    outlineOf(course).stops.flatMap(({ kind, label, note }) => (kind === 'wave' ? [`${label}: ${note}`] : []));

  it('tells its first 200 units in full', () => {
    const ids = numbered(201);
    const imported = ids.map((task) => ({ task, status: 'DONE' as const }));
    const course = courseIn(dagRun(Object.fromEntries(ids.map((id) => [id, []])), { imported }));
    expect([course.lessons.filter(({ details }) => !details).map(({ id }) => id), quotedLogs(course).size]).toEqual([
      ['t201'],
      0,
    ]);
  });

  it('is drawn in waves from 61 units on', () => {
    const inThree = (place: number) => ({ rank: Math.min(place, 2) });
    expect(notesOf(courseWith(60, inThree))).toEqual([]);
    expect(notesOf(courseWith(61, inThree))).toEqual(['Wave 1: 1 unit', 'Wave 2: 1 unit', 'Wave 3: 59 units']);
    expect(outlineOf(courseWith(61, inThree)).links.join(' ')).toBe('0,1 1,2 3,0 2,4');
  });

  it('is drawn in waves from 201 arrows on', () => {
    const joined = (extra: string[]) => (place: number) => ({
      parents: place < 10 ? [] : place < 30 ? numbered(10) : extra,
    });
    expect([notesOf(courseWith(31, joined([]))), notesOf(courseWith(31, joined(['t1'])))]).toEqual([
      [],
      ['Wave 1: 31 units'],
    ]);
  });

  it('shares out what the page quotes among the patches that it shows', () => {
    const sharesOf = (count: number) => {
      const course = courseWith(count + 1, (place) => ({
        change: workOf(`${place}`),
        ...(place === 0 && { details: undefined }),
      }));
      return [...quotedTexts({ ...course, goal: BLOB }).values()];
    };
    expect([sharesOf(1), sharesOf(30)]).toEqual([[40_000, 20_000], Array(31).fill(20_000)]);
  });
});

describe('the picture', () => {
  const fan = (width: number): Outline => ({
    stops: ['first', ...numbered(width)].map((label) => ({ kind: 'unit', label, note: '' })),
    links: numbered(width).map((_, place) => [0, place + 1]),
  });
  const sizeOf = (route: Outline) => /viewBox="0 0 (\d+ \d+)" style="(.*?)"/.exec(String(picture(route)))?.slice(1);

  it('runs across the page once the units no longer fit side by side', () => {
    expect([sizeOf(fan(4)), sizeOf(fan(5))]).toEqual([
      ['738 152', 'max-width:738px;min-width:458px'],
      ['388 334', 'max-width:388px;min-width:241px'],
    ]);
  });

  it('rounds a milestone off, and cuts long words short', () => {
    const drawn = String(
      picture({ stops: [{ kind: 'milestone', label: 'l'.repeat(19), note: 'n'.repeat(23) }], links: [] }),
    );
    expect(drawn.match(/rx="\d+"|(?<=>)(?:l+|n+)…/g)).toEqual(['rx="27"', `${'l'.repeat(17)}…`, `${'n'.repeat(21)}…`]);
  });
});

it('says of each stop what became of it', () => {
  const milestones = [{ units: [unit('a'), { id: 'b', proof: ['true'] }] }, { units: [], id: 'empty' }];
  const { stops } = outlineOf(courseIn(mission({ milestones })));
  expect(
    stops
      .slice(0, 4)
      .map(({ kind, label, note }) => `${kind} ${label}: ${note}`)
      .sort(),
  ).toEqual(['milestone empty: proofs held', 'milestone m1: validated', 'unit a: 1 file changed', 'unit b: no change']);
});

it('draws units, their dependencies and the order of milestones', () => {
  const milestones = [{ units: [unit('a'), unit('b', { dependsOn: 'a' })] }, { units: [unit('c'), unit('d')] }];
  expect(linksOf(mission({ milestones })).join(' ')).toBe('Start>a a>b b>m1 c>m2 d>m2 m1>c m1>d m2>Result');
  expect(linksOf(endPlan(planRun()).settle())).toEqual(['Start>Result']);
});

it('draws missions side by side only if they ran so', () => {
  const open = (run: Story, id: string) => call(run, 'mission', { milestones: [{ id: `m${id}`, units: [unit(id)] }] });
  const run = open(open(planRun(), 'a'), 'b').settle(judges());
  expect(linksOf(open(run, 'c').settle(judges()))).toEqual(expect.arrayContaining(['Start>a', 'Start>b', 'mb>c']));
});

it('stays a small page for a large run, and still names every unit', () => {
  const course = courseIn(dagRun({ a: [] }).settle());
  const [told] = course.lessons;
  const lessons = Array.from({ length: 10_000 }, (_, rank) => ({
    ...told,
    id: `t${rank}`,
    rank,
    details: rank < 200 ? told?.details : undefined,
  }));
  const page = renderCourse({ ...course, lessons } as never, new Map(), summaryIn(dagRun({})));
  expect(page.length).toBeLessThan(1_000_000);
  for (const text of ['Wave 10', '1000 units', '9800 more units', 't9999']) expect(page).toContain(text);
});

it('says what was not judged, not proved or not known', () => {
  const page = pageOf(mission({ units: [unit('a', { proof: [] })] }, {}, { options: { offline: true } }));
  for (const text of ['no validator judged milestone m1', 'With no proof of their own', 'unknown cost'])
    expect(page).toContain(text);
});

it('keeps hostile text as text, wherever it comes from', () => {
  const hostile = `</pre></title></svg>"'><script>x()</script><img src=x onerror=x()> [a](javascript:x()) ![a](//x) \u202e\x1b[31m`;
  const world = {
    ...judges({
      builder: { excerpt: hostile, work: { ...workOf('a'), files: [hostile] } },
      council: ballot(8, hostile),
      scrutiny: inTurn(rejection(hostile), PASS),
      lens: { value: { findings: [{ severity: 'warning', message: hostile, file: hostile }] } },
    }),
    check: () => ({ ...PASSED, summary: hostile, log: BLOB.replace(/0$/, '1') }),
  };
  const run = planRun({ scope: { title: hostile }, options: { council: true, coordinated: true } }).settle(world);
  const units = [unit('a', { title: hostile, prompt: hostile, proof: [hostile], tier: 'T4' })];
  call(run, 'mission', { milestones: [{ id: hostile, units }] })
    .approve('a', hostile)
    .settle(world);
  run.approve('fix-1').settle({ ...world, agent: judges().agent });
  const page = pageOf(endPlan(run).settle(world), hostile);

  expect(run.state.outcome?.status).toBe('DONE');
  expect(page.split('&lt;script&gt;').length).toBeGreaterThan(20);
  expect(page).not.toMatch(/<script|<img|\u202e/);
  expect(page).not.toContain('\x1b');
  const tags = page.match(/<[a-z][^>]*>/g) ?? [];
  expect(tags.filter((tag) => /\son\w+=|\ssrc=|href="(?!#)/.test(tag))).toEqual([]);
  expect(page).not.toMatch(/@import|url\((?!#)/);
});
