import { listSome } from '../../../../core/base/text.js';
import { presentObjects } from '../../../system/git/objects.js';
import type { Repo } from '../../../system/git/repo.js';
import { Refused } from '../../../system/refused.js';
import { targetOwner } from './gh.js';
import { type Caller, callAsUser } from './programs.js';

export interface Remote {
  readonly name: string;
  /** Without a password or a token. */
  readonly url: string;
  /** Its owner, if it is a fork of the repository that gets the pull request. */
  readonly fork?: string;
}

/** The one named, else `remote.pushDefault`, else `origin`, else the only one. */
export async function chooseRemote(repo: Repo, caller: Caller, wanted: string | undefined): Promise<Remote> {
  const names = (await repo.git(['remote'])).split('\n').filter(Boolean);
  const usual = await repo.git(['config', 'remote.pushDefault'], { accept: [1] });
  const name = wanted ?? (usual || (names.length === 1 ? names[0] : 'origin'));
  if (name === undefined || !names.includes(name)) {
    const hint =
      names.length > 0 ? `name one of ${listSome(names)} with --remote` : 'add one: git remote add origin URL';
    throw new Refused('bad-input', `this repository has no remote "${name}"`, hint);
  }
  const url = (await repo.git(['remote', 'get-url', '--push', '--', name])).replace(/(?<=^https?:\/\/)[^/]*@/, '');
  // A path on this machine has no owner.
  const owner = /^[^/]+:(?:.*\/)?([^/]+)\/[^/]+\/?$/.exec(url.startsWith('file:') ? '' : url)?.[1];
  const isFork = owner && names.length > 1 && (await targetOwner(caller)).toLowerCase() !== owner.toLowerCase();
  return { name, url, fork: isFork ? owner : undefined };
}

/** The commit of each of these branches that the remote has. */
export async function remoteTips(
  caller: Caller,
  { name }: Remote,
  branches: readonly string[],
): Promise<Map<string, string>> {
  const refs = branches.map((branch) => `refs/heads/${branch}`);
  const rows = (await callAsUser(caller, 'git', ['ls-remote', '--', name, ...refs])).split('\n').filter(Boolean);
  return new Map(rows.map((row) => [row.replace(/.*\trefs\/heads\//, ''), row.replace(/\t.*/, '')]));
}

/** How many commits under the run no remote is known to have. A push publishes them too. */
export async function countUnpushed(repo: Repo, base: string, tips: Iterable<string>): Promise<number> {
  const known = await presentObjects(repo, [...tips]);
  return Number(await repo.git(['rev-list', '--count', base, '--not', '--remotes', ...known]));
}
