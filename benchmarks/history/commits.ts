import { basename, resolve } from 'node:path';
import { execa } from 'execa';

export interface Commit {
  readonly hash: string;
  readonly title: string;
  /** The message. A merge's own says little, so those of the commits that it brings in follow. */
  readonly task: string;
}

export interface History {
  readonly name: string;
  readonly clone: string;
  /** Oldest first. Each is the first parent of the next. */
  readonly commits: readonly Commit[];
}

/** The last `count` commits of `CLONE` or `CLONE@REV`, along first parents. */
export async function readHistory(argument: string, count: number): Promise<History> {
  const [, path = '', rev = 'HEAD'] = /^(.*?)(?:@([^@/]+))?$/s.exec(argument) ?? [];
  const clone = resolve(path);
  const git = async (...args: string[]): Promise<string> => (await execa('git', ['-C', clone, ...args])).stdout;
  const listed = await git('rev-list', '--first-parent', '--min-parents=1', `--max-count=${count}`, rev, '--').catch(
    () => '',
  );
  if (!listed) throw new Error(`${argument} has no commit with a parent\nhint: name a clone, as FOLDER or FOLDER@REV`);
  const commits: Commit[] = [];
  for (const hash of listed.split('\n').reverse()) {
    const task = (await git('log', '--topo-order', '--format=%B', `${hash}^..${hash}`)).trim();
    commits.push({ hash, title: task.split('\n')[0] ?? '', task });
  }
  return { name: basename(clone), clone, commits };
}
