import { existsSync, mkdirSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { type Benchmark, CLI, cpuSeconds, medians, type Place, ROOT, type Row, showTime, timed } from './measure.js';
import { INSTANT_AGENT, INSTANT_GATES, independentTasks, newProject, shell } from './project.js';

const RELEASE = { name: 'release 0.1', commit: '4da0a60', folder: join(ROOT, '.tools/release') };
const SMITHERS = join(ROOT, 'benchmarks/speed/smithers');
const BUN = join(SMITHERS, 'node_modules/.bin/bun');

type Shape = 'chain' | 'merged';

function install(): void {
  if (!existsSync(BUN)) timed(['npm', 'ci'], { cwd: SMITHERS });
  if (existsSync(join(RELEASE.folder, 'dist'))) return;
  mkdirSync(RELEASE.folder, { recursive: true });
  timed(shell(`git -C "$REPOSITORY" archive ${RELEASE.commit} | tar x && npm ci`), {
    cwd: RELEASE.folder,
    env: { REPOSITORY: ROOT },
  });
}

function projectOf(scratch: string, shape: Shape, count: number): Place {
  const after = (n: number): string[] => (shape === 'chain' && n > 0 ? [`t${n - 1}`] : []);
  return newProject(scratch, {
    'alembic.config.json': {
      gates: INSTANT_GATES,
      agents: { default: INSTANT_AGENT },
      verification: { enabled: false },
    },
    'alembic.dag.yaml': { tasks: independentTasks(count).map((task, n) => ({ ...task, depends_on: after(n) })) },
  });
}

/** Each side keeps its compiled code between rounds, as it does for a user. */
function measure(scratch: string, shape: Shape, count: number): Record<'ours' | 'release' | 'smithers', number> {
  const withCli = (cli: string, cache: string) => (): number =>
    cpuSeconds([process.execPath, cli, 'run', '--yes', '--concurrency', '8'], {
      cwd: projectOf(scratch, shape, count).cwd,
      env: { ALEMBIC_CACHE_DIR: join(scratch, cache) },
    });
  function smithers(): number {
    const { cwd } = projectOf(scratch, shape, count);
    const folder = mkdtempSync(join(scratch, 'smithers-'));
    const cleared = ['env', '-i', `HOME=${join(scratch, 'home')}`, 'PATH=/usr/bin:/bin'];
    const seconds = cpuSeconds([...cleared, BUN, join(SMITHERS, 'workflow.js'), shape, String(count), folder], { cwd });
    timed(shell(`test $(git ls-files 't*.txt' | wc -l) = ${count}`), { cwd });
    return seconds;
  }
  return medians(3, {
    ours: withCli(CLI, 'ours'),
    release: withCli(join(RELEASE.folder, 'dist/bin/alembic.cjs'), 'release'),
    smithers,
  });
}

export const cpu: Benchmark = (scratch) => {
  install();
  mkdirSync(join(scratch, 'home'));
  const [merged, chain] = [measure(scratch, 'merged', 16), measure(scratch, 'chain', 100)];
  const row = (work: string, ours: number, name: string, theirs: number, atMost?: number): Row => ({
    work,
    ours: showTime(ours),
    against: `${name}, ${showTime(theirs)}`,
    ratio: ours / theirs,
    atMost,
  });
  return [
    row('CPU for a chain of 100 tasks', chain.ours, RELEASE.name, chain.release, 0.6),
    row('', chain.ours, 'Smithers', chain.smithers),
    row('CPU for 16 tasks, each checked and merged', merged.ours, 'Smithers', merged.smithers, 0.35),
    row('', merged.ours, RELEASE.name, merged.release),
  ];
};
