import { readFileSync } from 'node:fs';
import { shortId } from '../../../core/base/text.js';
import { branchOf, runRef } from '../../../core/lifecycle/landing/commit.js';
import type { Fault } from '../../../core/reports/audit/rules/rule.js';
import type { State } from '../../../core/state/model/state.js';
import { objectId, type Repo } from '../../system/git/repo.js';
import { readCommits } from '../records/objects.js';

/**
 * Checks the branch against the journal: its last commit names a line's hash. The user may add commits of their own,
 * but no evidence covers those.
 */
export async function auditBranch(repo: Repo, state: State, path: string): Promise<{ fault?: Fault; caveat?: string }> {
  const tip = await objectId(repo, runRef(state));
  if (tip === '' || tip === state.head.commit) return {};
  const trailers = (await readCommits(repo, [tip])).get(tip)?.trailers;
  const named = trailers?.get('Alembic-Run') === state.id ? trailers.get('Alembic-Journal') : undefined;
  const where = `${branchOf(state)} is at ${shortId(tip)}`;
  // Read the journal again, since a live run may have advanced meanwhile.
  if (named === undefined || readFileSync(path).includes(`"hash":"${named}"}\n`)) {
    return { caveat: `${where}, but the evidence is for ${shortId(state.head.commit)}` };
  }
  const message = `${where}, which names a line that the journal lacks: its end was cut off or rewritten`;
  return { fault: { line: state.last.seq + 1, rule: 'head', message } };
}
