import { listSome, plural } from '../../../../core/base/text.js';
import { configPathOf } from '../../../store/project/project.js';
import { skippedHooks } from '../../../system/git/habits.js';
import { openRepo } from '../../../system/git/repo.js';
import { committedBase } from '../../start/start.js';
import type { Survey } from '../survey.js';
import { type Diagnosis, healthy, refusedAs } from './diagnosis.js';

/** The first version with `merge-tree --write-tree`, which landing needs. */
const OLDEST_GIT = '2.38';

export async function diagnoseGit({ project }: Survey): Promise<Diagnosis> {
  const name = 'git';
  try {
    const repo = await openRepo(project.root);
    const version = (await repo.git(['version'])).replace('git version ', '');
    if (version.localeCompare(OLDEST_GIT, 'en', { numeric: true }) < 0)
      return { name, status: 'problem', detail: `${version} is too old`, fix: `install git ${OLDEST_GIT} or later` };
    const { base, uncommitted } = await committedBase(repo);
    const config = configPathOf(project.root);
    if (config && (await repo.git(['check-ignore', '--', repo.prefix + config], { accept: [1, 128] }))) {
      const detail = `it ignores ${config}, so no other clone has your gates`;
      return { name, status: 'warning', detail, fix: `git add --force ${config}` };
    }
    const hooks = await skippedHooks(repo);
    if (hooks) return { name, status: 'warning', ...hooks };
    if (uncommitted.length === 0) return healthy(name, `${version}, at ${base.commit.slice(0, 8)}`);
    return {
      name,
      status: 'warning',
      detail: `${plural(uncommitted.length, 'uncommitted change')}: ${listSome(uncommitted, 3)}`,
      fix: '`alembic run` starts from HEAD, so commit what the agents should see',
    };
  } catch (error) {
    return refusedAs(name, error);
  }
}
