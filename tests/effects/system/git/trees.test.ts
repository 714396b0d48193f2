import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { runGate } from '../../../../src/effects/executors/checks/context/command.js';
import { withChecks } from '../../../support/checks.js';
import { createProject } from '../../../support/project.js';

it('reads changes line by line, through renames, links and odd names', async () => {
  const project = createProject({ 'a é.txt': '1\n2\n3\n', link: 'file\n', 'old.txt': 'same\n', 'z.txt': 'gone\n' });
  const base = project.git('rev-parse', 'HEAD^{tree}');
  project.write({ link: null });
  symlinkSync('new.txt', join(project.root, 'link'));
  const tree = project.commit({ 'a é.txt': '1\ntwo\n3\n4\n', 'old.txt': null, 'new.txt': 'same\n', 'z.txt': null });

  await withChecks(project, {}, async ({ trees }) => {
    expect(await trees.changes(base, tree)).toEqual([
      { status: 'modified', path: 'a é.txt', oldPath: 'a é.txt', addedLines: [2, 4], removedLines: [2] },
      { status: 'modified', path: 'link', oldPath: 'link', addedLines: [1], removedLines: [1] },
      { status: 'renamed', path: 'new.txt', oldPath: 'old.txt', addedLines: [], removedLines: [] },
      { status: 'deleted', path: 'z.txt', oldPath: 'z.txt', addedLines: [], removedLines: [1] },
    ]);
    expect(await trees.readMany(base, ['no such', 'z.txt'])).toEqual(new Map([['z.txt', 'gone\n']]));
  });
});

it('checks out a grafted tree in a scratch folder that keeps nothing of the last one', async () => {
  const project = createProject({ '.gitignore': 'out\n', src: 'old', test: 'old' });
  const base = project.git('rev-parse', 'HEAD^{tree}');
  const tree = project.commit({ src: 'new', test: 'new', extra: 'new' });

  await withChecks(project, {}, async (context) => {
    const mixed = await context.trees.graft(tree, base, ['test', 'extra']);
    await context.withTree(tree, (cwd) => runGate(['touch', 'out', 'stray'], context, { cwd }));
    await context.withTree(mixed, async (cwd) => {
      expect(readdirSync(cwd).sort()).toEqual(['.git', '.gitignore', 'src', 'test']);
      expect(
        (await runGate(['sh', '-c', 'cat src test; git log --format=%s -1; false'], context, { cwd })).output,
      ).toBe('newoldchange');
    });
  });
});
