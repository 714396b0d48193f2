// Generated pairs of trees in a real repository. The oracle is git's porcelain, which the product does not use.
import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { changedFiles } from '../src/effects/system/git/changed-files.js';
import { openRepo } from '../src/effects/system/git/repo.js';
import { createProject } from '../tests/support/project.js';

const SEED = 19;
const CASES = 40;

const PATHS = ['a', 'a b.js', 'dir/a', 'dir/é\t"q"', 'line\nbreak', ':100644 x', '-dash', '0\t0\t', 'x.lock', 'z/*'];
const lines = (word: string, count: number) => Array.from({ length: count }, (_, n) => `${word} ${n}\n`).join('');
const CONTENTS = ['', 'one line', lines('a', 20), lines('a', 22), lines('b', 9), 'diff --git a b\n--- x\n', 'bin\0ary'];
const MODES = { 100644: 'file', 100755: 'executable', 120000: 'symlink', 160000: 'submodule' };
const LETTERS = { added: 'A', deleted: 'D', modified: 'M', renamed: 'R' };

const entry = fc.record({
  path: fc.constantFrom(...PATHS),
  mode: fc.constantFrom('100644', ...Object.keys(MODES)),
  content: fc.nat(CONTENTS.length - 1),
});
const tree = fc.uniqueArray(entry, { selector: ({ path }) => path, size: 'max', maxLength: PATHS.length });

it("lists git's files and kinds of change, whatever .gitattributes says", async () => {
  const project = createProject({ '.gitattributes': '*.lock -diff\na binary\n' });
  const repo = await openRepo(project.root);
  const git = (input: string, ...args: string[]) =>
    execFileSync('git', args, { cwd: project.root, env: project.env, input, encoding: 'utf8' });
  const blobs = CONTENTS.map((content) => git(content, 'hash-object', '-w', '--stdin').trim());
  const seen = new Set<string>();

  function commitOf(entries: { path: string; mode: string; content: number }[]) {
    project.git('read-tree', '--empty');
    const idOf = (mode: string, content: number) => (mode === '160000' ? `${content + 1}`.repeat(40) : blobs[content]);
    const rows = entries.map(({ path, mode, content }) => `${mode} ${idOf(mode, content)}\t${path}\0`);
    git(rows.join(''), 'update-index', '-z', '--index-info');
    return project.git('commit-tree', '-m', 'x', project.git('write-tree'));
  }

  await fc.assert(
    fc.asyncProperty(tree, tree, async (older, newer) => {
      const commits = [commitOf(older), commitOf(newer)] as const;
      const files = await changedFiles(repo, ...commits);
      const named = git('', 'diff', '--name-status', '-z', '-M', ...commits).split('\0');
      expect(files.flatMap(({ status, from, path }) => [LETTERS[status], from ?? [], path].flat())).toEqual(
        named.filter(Boolean).map((field) => field.replace(/^R\d+$/, 'R').replace(/^T$/, 'M')),
      );
      for (const { status, path, from = path, before, after, lines: counted } of files) {
        const was = status === 'added' ? undefined : older.find((one) => one.path === from);
        const is = status === 'deleted' ? undefined : newer.find((one) => one.path === path);
        const sides = [was, is].map((side) => side && { type: MODES[side.mode], text: CONTENTS[side.content] });
        expect([before?.type, after?.type]).toEqual(sides.map((side) => side?.type));
        const isBinary = sides.some((side) => side?.type !== 'submodule' && side?.text?.includes('\0'));
        expect(counted === undefined).toBe(isBinary);
        const length = (side: (typeof sides)[number]) =>
          side?.type === 'submodule' ? 1 : (side?.text?.match(/.+/g)?.length ?? 0);
        if (counted) expect(counted.added - counted.removed).toBe(length(sides[1]) - length(sides[0]));
        seen.add(status).add(after?.type ?? 'file');
      }
    }),
    { seed: SEED, numRuns: CASES },
  );
  expect([...seen].sort()).toEqual([...Object.keys(LETTERS), ...Object.values(MODES)].sort());
});
