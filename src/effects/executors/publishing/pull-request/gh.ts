import * as z from 'zod';
import { parseJson } from '../../../../core/base/json.js';
import { oneLine } from '../../../../core/base/text.js';
import { Refused } from '../../../system/refused.js';
import { type Caller, callAsUser } from './programs.js';

const Owner = z.object({ login: z.string() });

const PullRequest = z.object({
  number: z.int(),
  url: z.string(),
  /** OPEN, CLOSED or MERGED. */
  state: z.string().default('OPEN'),
  body: z.string().default(''),
  isCrossRepository: z.boolean().default(false),
  headRepositoryOwner: Owner.nullish(),
});
export type PullRequest = z.infer<typeof PullRequest>;

/** A branch on GitHub. `fork` is its owner, if that is not the owner of the repository that gets the pull request. */
export interface Head {
  readonly branch: string;
  readonly fork?: string;
}

export async function ask<T>(caller: Caller, schema: z.ZodType<T>, args: readonly string[]): Promise<T> {
  const printed = await callAsUser(caller, 'gh', args);
  const answer = parseJson(schema, printed);
  if (answer !== undefined) return answer;
  const message = `\`gh ${args[0]} ${args[1]}\` printed something other than the JSON asked for: ${oneLine(printed)}`;
  throw new Refused('environment', message, 'upgrade gh');
}

/** Of the repository in which gh opens pull requests. */
export async function targetOwner(caller: Caller): Promise<string> {
  return (await ask(caller, z.object({ owner: Owner }), ['repo', 'view', '--json', 'owner'])).owner.login;
}

/** An open one, else the latest. A stranger's fork may have a branch of the same name. */
export async function findPullRequest(caller: Caller, { branch, fork }: Head): Promise<PullRequest | undefined> {
  const fields = Object.keys(PullRequest.shape).join(',');
  const all = await ask(caller, z.array(PullRequest), [
    'pr',
    'list',
    '--head',
    branch,
    '--state',
    'all',
    '--json',
    fields,
  ]);
  const ours = all.filter(({ isCrossRepository, headRepositoryOwner }) =>
    fork === undefined ? !isCrossRepository : headRepositoryOwner?.login.toLowerCase() === fork.toLowerCase(),
  );
  return ours.find(({ state }) => state === 'OPEN') ?? ours[0];
}

export interface Proposal {
  readonly head: Head;
  /** Absent for the repository's default branch. */
  readonly base?: string;
  readonly title: string;
  readonly body: string;
  readonly draft: boolean;
}

/** Returns its address. */
export async function createPullRequest(caller: Caller, { head, base, title, body, draft }: Proposal): Promise<string> {
  const args = [
    ...['pr', 'create', '--head', head.fork === undefined ? head.branch : `${head.fork}:${head.branch}`],
    ...(base === undefined ? [] : ['--base', base]),
    ...['--title', title, '--body-file', '-'],
    ...(draft ? ['--draft'] : []),
  ];
  return (await callAsUser(caller, 'gh', args, body)).trim().split('\n').at(-1) ?? '';
}

export async function editPullRequest(caller: Caller, { number }: PullRequest, body: string): Promise<void> {
  await callAsUser(caller, 'gh', ['pr', 'edit', String(number), '--body-file', '-'], body);
}
