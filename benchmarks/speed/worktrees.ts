import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { alembic, type Benchmark, type Row } from './measure.js';
import { INSTANT_GATES, independentTasks, newProject, shell } from './project.js';

export const worktrees: Benchmark = (scratch) => {
  const counter = join(scratch, 'setups');
  const agent =
    'sleep 2; mkdir -p src; echo x > src/$ALEMBIC_TASK_ID.txt; echo "test -f src/$ALEMBIC_TASK_ID.txt" > test/$ALEMBIC_TASK_ID.sh';
  const project = newProject(scratch, {
    '.gitignore': 'packages\n',
    manifest: 'one package\n',
    'test/first.sh': 'true\n',
    'alembic.config.json': {
      setup: ['sh', '-c', 'echo >> "$0"; mkdir packages; cp manifest packages/installed', counter],
      gates: { ...INSTANT_GATES, test: shell('sleep 3; for f in test/*.sh; do sh $f || exit; done') },
      agents: { default: { command: shell(agent) } },
      verification: { enabled: true, mutation: { enabled: false } },
    },
    'alembic.dag.yaml': { tasks: independentTasks(16) },
  });
  alembic(project, 'run', '--yes', '--concurrency', '8');
  const cached = readdirSync(project.env?.ALEMBIC_CACHE_DIR ?? '', { recursive: true, encoding: 'utf8' });
  const row = (work: string, count: number, against: string, limit: number): Row => ({
    work,
    ours: String(count),
    against,
    ratio: count / limit,
    atMost: 1,
  });
  return [
    row('16 verified tasks, concurrency 8: runs of `setup`', readFileSync(counter).length, '1, and the clean check', 2),
    row('Worktrees kept afterwards', cached.filter((path) => path.endsWith('packages/installed')).length, '3', 3),
  ];
};
