// Generated projects and edits, through the built CLI with real git and real processes.
import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { dagProject, type Project, withAgent } from '../tests/support/project.js';

const SEED = 14;
const CASES = 12;

/** Like most real tools, set-up and build add to their output and never tidy it. */
const SCRIPTS = {
  'setup.sh': 'mkdir -p deps gen; for n in $(cat manifest); do touch deps/$n; done; cp schema gen/client\n',
  'build.sh': 'mkdir -p "$(cat outdir)"; cp src/* "$(cat outdir)"\n',
  'test.sh': 'for file in tests/*; do sh "$file" || { echo "$file failed"; exit 1; }; done\n',
};
const FRESH = 'sh setup.sh && sh build.sh && sh test.sh';

function filesOf(out: string, names: string[]) {
  const perName = names.flatMap((name) => [
    [`src/${name}`, `${name}\n`],
    [`tests/installed-${name}`, `test -f deps/${name}\n`],
    [`tests/generated-${name}`, `grep -qx ${name} gen/client\n`],
    [`tests/built-${name}`, `test -f ${out}/${name}\n`],
    // The second needs what the first leaves behind.
    [`tests/order-1-${name}`, `touch ${out}/${name}.db\n`],
    [`tests/order-2-${name}`, `test -f ${out}/${name}.db\n`],
  ]);
  const list = `${names.join('\n')}\n`;
  const ignored = `deps\ngen\n${out}\n*.csv\n`;
  return {
    ...SCRIPTS,
    ...Object.fromEntries(perName),
    'src/main': '',
    outdir: out,
    manifest: list,
    schema: list,
    '.gitignore': ignored,
  };
}

const without = (file: string) => `grep -vx $N ${file} > next; mv next ${file}`;

/** Shell, where `$N` is one of the project's names and `$T` the task. All but the first two break a fresh clone. */
const EDITS = {
  'adds a module': 'echo $T > src/$T; echo "test -f $(cat outdir)/$T" > tests/built-$T',
  'adds a note': 'echo $T > $T.md',
  'drops a dependency': without('manifest'),
  'drops a generated field': without('schema'),
  'deletes a module': 'rm -f src/$N',
  'moves a test after the one that needs it': 'mv tests/order-1-$N tests/order-3-$N',
  'reads an ignored file': 'echo 1 > $T.csv; echo "test -f $T.csv" > tests/data-$T',
};
const kinds = Object.keys(EDITS) as (keyof typeof EDITS)[];

const cases = fc.record({
  route: fc.constantFrom('run', 'execute'),
  out: fc.constantFrom('target', 'dist'),
  names: fc.subarray(['api', 'db', 'ui'], { minLength: 1 }),
  /** Whether an agent that is told of a failure puts the project right. */
  mends: fc.constantFrom(true, true, false),
  edits: fc.array(fc.record({ kind: fc.constantFrom(...kinds), name: fc.nat(2) }), { minLength: 2, maxLength: 3 }),
});
type Case = typeof cases extends fc.Arbitrary<infer T> ? T : never;

function agentFor({ edits, names, mends }: Case) {
  const first = edits.map(({ kind, name }, place) => `t${place}) N=${names[name % names.length]}; ${EDITS[kind]};;`);
  const mend = mends ? 'rm -f tests/data-* tests/order-3-*; cp -R "$OUTSIDE/original/." .' : 'true';
  return `T=$ALEMBIC_TASK_ID; echo $ALEMBIC_ATTEMPT > $T.txt
    if [ $ALEMBIC_ATTEMPT = 1 ]; then case $T in ${first.join(' ')} esac; else ${mend}; fi`;
}

const shell = (project: Project, script: string, env = {}) =>
  spawnSync('sh', ['-c', script], { cwd: project.root, env: { ...project.env, ...env }, encoding: 'utf8' });

/** As an agent in an editor would, in a checkout that is already set up and built. */
async function workInEditor(project: Project, agent: string) {
  shell(project, FRESH);
  let report = await project.json('execute', '--status');
  for (;;) {
    const task = report.tasks.find(({ status }: { status: string }) => status !== 'DONE');
    if (!task || task.status === 'PARKED') return report;
    shell(project, agent, { ALEMBIC_TASK_ID: task.id, ALEMBIC_ATTEMPT: String(task.attempts + 1) });
    report = await project.json('execute', '--complete', task.id);
  }
}

const titled = fc.sample(cases, { seed: SEED, numRuns: CASES }).map((one) => {
  return [`${one.route}: ${one.edits.map(({ kind }) => kind).join(', then ')}`, one] as const;
});

it.each(titled)('a run that ends DONE passes its gates in a fresh clone (%s)', async (_, one) => {
  const agent = agentFor(one);
  const project = dagProject(
    one.edits.map((_edit, place) => ({ id: `t${place}`, depends_on: place > 0 ? [`t${place - 1}`] : [] })),
    {
      ...withAgent(agent),
      setup: ['sh', 'setup.sh'],
      gates: { build: ['sh', 'build.sh'], test: ['sh', 'test.sh'] },
      verification: { enabled: false, loop: { maxAttempts: 2 } },
    },
    filesOf(one.out, one.names),
  );
  shell(project, 'mkdir ../original && git archive HEAD | tar x -C ../original');

  const { run } = one.route === 'run' ? await project.json('run', '--yes') : await workInEditor(project, agent);

  const clone = `git clone -q . ../clone && cd ../clone && git fetch -q origin ${run.commit} && git checkout -q ${run.commit}`;
  const fresh = shell(project, `${clone} && ${FRESH}`);
  if (run.status === 'DONE') expect([fresh.status, fresh.stdout + fresh.stderr]).toEqual([0, '']);
  else expect([run.status, one.mends]).toEqual(['WAITING', false]);
});
