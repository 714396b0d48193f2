import { expect, it } from 'vitest';
import { dagProject, withAgent } from '../../support/project.js';

const tasks = (count: number) => Array.from({ length: count }, (_, place) => ({ id: `t${place}` }));
const agent = (script: string) =>
  withAgent(`T=$ALEMBIC_TASK_ID; cat > "$OUTSIDE/prompt.$T.$ALEMBIC_ATTEMPT"; echo $T >> "$OUTSIDE/calls"; ${script}`);
const callsOf = (project: ReturnType<typeof dagProject>) => project.read('../calls').trim().split('\n');

it('lands tasks that all add a changelog entry in one call each, and says so', async () => {
  const add = `awk -v t=$T '{ print } /^## Unreleased/ { print "- " t }' CHANGELOG.md > new; mv new CHANGELOG.md`;
  const files = { 'CHANGELOG.md': '# Changes\n\n## Unreleased\n\n## 1.0\n- first\n' };
  const project = dagProject(tasks(4), agent(add), files);
  const { run, code } = await project.json('run', '--yes');
  expect([code, callsOf(project).length]).toEqual([0, 4]);
  expect(project.git('show', `${run.branch}:CHANGELOG.md`)).toMatch(
    /^# Changes\n\n## Unreleased\n(- t\d\n){4}\n## 1.0/,
  );
  const audit = await project.alembic('audit');
  expect([audit.code, audit.output]).toEqual([
    0,
    expect.stringContaining('its entries in CHANGELOG.md were put beside'),
  ]);
});

it('gives the loser of a race its work merged, and lands none that still has markers', async () => {
  const script = `echo own > $T.txt
    if ! grep -q '^<<<<<<<' list.js; then echo "$(cat list.js) $T" > list.js
    elif [ -e "$OUTSIDE/left" ]; then echo "$(sed -n 2p list.js) $T" > list.js
    else ls > "$OUTSIDE/left"; fi`;
  const project = dagProject(tasks(3), agent(script), { 'list.js': '//\n' });
  const { run, code } = await project.json('run', '--yes');
  // Two lose once each, and the first of them leaves the markers in once.
  expect([code, callsOf(project).length]).toEqual([0, 6]);
  expect(project.git('show', `${run.branch}:list.js`).split(' ').sort()).toEqual(['//', 't0', 't1', 't2']);
  const careless = callsOf(project)[3];
  expect(project.read(`../prompt.${careless}.2`)).toMatch(/already merged[\s\S]*- list\.js/);
  expect(project.read(`../prompt.${careless}.3`)).toContain('list.js:1: a conflict marker is left');
  expect((await project.alembic('audit')).code).toBe(0);
});

it('uses no attempt and one more call when a clean merge breaks a check', async () => {
  const script = 'rm -f db/*_$T; touch db/$(ls db | wc -l | tr -d " ")_$T';
  const gates = { test: ['sh', '-c', 'test -z "$(ls db | cut -d_ -f1 | uniq -d)"'] };
  const config = { ...agent(script), gates, verification: { loop: { maxAttempts: 1 } } };
  const project = dagProject(tasks(3), config, { 'db/0_first': '' });
  const { code } = await project.json('run', '--yes');
  expect([code, callsOf(project).length]).toEqual([0, 5]);
  expect(project.read(`../prompt.${callsOf(project)[3]}.2`)).toContain('Your work passed this check by itself');
  expect((await project.alembic('audit')).code).toBe(0);
});
