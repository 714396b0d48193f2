import { expect, it } from 'vitest';
import { changesBetween } from '../../../../src/effects/system/git/file-changes.js';
import { openRepo } from '../../../../src/effects/system/git/repo.js';
import { createProject } from '../../../support/project.js';

it.each(['', 'app/'])('finds the lines of all but large binary data, in the folder "%s"', async (folder) => {
  const project = createProject();
  const base = project.commit({ '.gitattributes': '*.js binary\n', [`${folder}kept`]: '' });
  const large = `\0\n${'x'.repeat(2 ** 20)}\n`;
  const files = { 'a [1].bin': large, 'b.js': 'one\ntwo\n', 'c.md': '\0\n', 'd.py': large };
  const tree = project.commit(Object.fromEntries(Object.entries(files).map(([path, text]) => [folder + path, text])));
  const changes = await changesBetween(await openRepo(`${project.root}/${folder}`), base, tree);
  expect(changes.map(({ path, addedLines }) => [path, addedLines])).toEqual([
    ['a [1].bin', []],
    ['b.js', [1, 2]],
    ['c.md', [1]],
    ['d.py', [1, 2]],
  ]);
});
