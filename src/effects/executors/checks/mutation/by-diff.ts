import { cp, readFile, realpath, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { capByLine, outcomesByLine } from '../../../../core/analysis/mutation/cap.js';
import { type Mutant, type MutationRun, NO_MUTANTS } from '../../../../core/analysis/mutation/formats/mutant.js';
import { type Lines, linesOf, onLines, withLinesReplaced } from '../../../../core/analysis/mutation/lines.js';
import { replaceFile } from '../../../system/files.js';
import { expectExit } from '../context/tool-runs.js';
import type { MutationRequest } from './mutator.js';

/** The branch that the tool compares the folder with. */
export const DIFF_BASE = 'alembic-base';

/** With context, gremlins takes the unchanged lines between two changes for the changed ones. */
const GIT_CONFIG = `
[user]
name = alembic
email = alembic@example.invalid
[core]
autocrlf = false
hooksPath = /dev/null
[commit]
gpgSign = false
[diff]
context = 0
interHunkContext = 0
noprefix = false
mnemonicPrefix = false
[color]
ui = never
`;

/** Runs the tool on what differs from `DIFF_BASE` in `dir`. With `listOnly`, no mutant is tested. */
type RunOnDiff = (dir: string, listOnly: boolean) => Promise<Mutant[]>;

/**
 * Lists, caps and runs mutants with a tool whose only way to choose them is a git diff.
 * The lines of `padding` are in every diff too, in the files that would otherwise not be.
 */
export function mutateByDiff(
  request: MutationRequest,
  runOnDiff: RunOnDiff,
  padding: Lines = new Map(),
): Promise<MutationRun> {
  return request.context.withTree(request.tree, async (dir) => {
    const copyWith = (lines: Lines): Promise<string> => copyWithDiff(request, dir, new Map([...padding, ...lines]));
    const found = onLines(await runOnDiff(await copyWith(request.lines), true), request.lines);
    const candidates = found.filter(({ status }) => status !== 'ignored');
    const chosen = capByLine(candidates, request.maxMutants);
    if (chosen.length === 0) return { ...NO_MUTANTS, found };
    const outcomes = await runOnDiff(await copyWith(linesOf(chosen)), false);
    return { found, tried: outcomesByLine(chosen, outcomes, request.maxMutants) };
  });
}

/** A copy of the project in a repository of its own, where exactly these lines differ from `DIFF_BASE`. */
async function copyWithDiff({ runs }: MutationRequest, dir: string, lines: Lines): Promise<string> {
  const copy = runs.freshPath('project');
  await cp(dir, copy, { recursive: true, verbatimSymlinks: true, filter: (path) => basename(path) !== '.git' });
  const git = async (...args: string[]): Promise<unknown> => expectExit(await runs.run(['git', ...args], copy));
  await git('init', '--quiet', '--template=', `--initial-branch=${DIFF_BASE}`);
  await writeFile(join(copy, '.git/config'), GIT_CONFIG, { flag: 'a' });

  // The older files are staged from a folder of their own, so that nothing is written through a link in the tree.
  const older = runs.freshPath('older');
  for (const [file, numbers] of lines) {
    replaceFile(join(older, file), withLinesReplaced(await readFile(join(dir, file), 'utf8'), numbers));
  }
  await git(`--work-tree=${older}`, '--git-dir=.git', 'add', '--all', '--force');
  await git('commit', '--quiet', '--message=base');
  await git('switch', '--quiet', '--create', 'subject');
  await git('commit', '--quiet', '--all', '--allow-empty', '--message=subject');
  return realpath(copy);
}
