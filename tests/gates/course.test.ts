import { expect, it } from 'vitest';
import { courseOf } from '../../src/core/course/course.js';
import { quotedLogs, quotedTexts } from '../../src/core/course/excerpts.js';
import { renderCourse } from '../../src/core/course/page/page.js';
import { routeOf } from '../../src/core/course/route.js';
import { BLOB, PASSED, type Story, workOf } from '../support/story.js';
import { ballot, call, dagRun, endPlan, inTurn, judges, mission, PASS, planRun, rejection, unit } from './world.js';

const courseIn = ({ state }: Story) => courseOf(state, state.last);

function pageOf(run: Story, quoted = 'quoted') {
  const course = courseIn(run);
  const blobs = [...quotedTexts(course).keys(), ...quotedLogs(course)];
  return renderCourse(course, new Map(blobs.map((blob) => [blob, quoted])));
}

function linksOf(run: Story) {
  const { stops, links } = routeOf(courseIn(run));
  return links.map((ends) => ends.map((place) => stops[place]?.label).join('>')).sort();
}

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
  const page = renderCourse({ ...course, lessons } as never, new Map());
  expect(page.length).toBeLessThan(1_000_000);
  for (const text of ['Wave 10', '1000 units', '9800 more units', 't9999']) expect(page).toContain(text);
});

it('says what was not judged, not proved or not known', () => {
  const page = pageOf(mission({ units: [unit('a', { proof: [] })] }, {}, { options: { offline: true } }));
  for (const text of ['No validator judged milestone m1', 'With no proof of their own', 'unknown cost'])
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
