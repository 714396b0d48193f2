import { expect, it } from 'vitest';
import { analyse } from '../../../../../src/effects/executors/checks/syntax/analyse.js';
import { twoTrees } from '../../../../core/analysis/source/trees.js';

const review = (sources: ReturnType<typeof twoTrees>) => analyse('reviewChange', sources, 'base', 'tree');
const small = () => twoTrees({}, { 'a.js': '// TODO: more' });

it('stops in the middle of parsing, and then serves the next job', async () => {
  const sources = twoTrees({}, { 'a.js': 'x=1;'.repeat(900_000), 'b.js': "import './a.js';" });
  const stop = new AbortController();
  const { readMany } = sources.trees;
  let reads = 0;
  // The last read before parsing. On this thread, the timer could not fire until the analysis had ended.
  sources.trees.readMany = (tree, paths) => {
    if (paths.includes('a.js') && ++reads === 2) setTimeout(() => stop.abort(), 20);
    return readMany(tree, paths);
  };
  const [stopped, next] = [review({ ...sources, signal: stop.signal }), review(small())];
  await expect(stopped).rejects.toMatchObject({ name: 'AbortError' });
  expect((await next).findings).toMatchObject([{ rule: 'todo-marker' }]);
});

it('passes on a failure of git', async () => {
  const sources = small();
  sources.trees.readMany = () => Promise.reject(new Error('the object is damaged'));
  await expect(review(sources)).rejects.toThrow('the object is damaged');
});
