import { expect, it } from 'vitest';
import { leftOutWork } from '../../src/core/suites/left-out.js';

it('takes new source and inner repositories for work, and not what is delivered, built or no code', () => {
  const work = ['lib/c.js', 'lib/b.js', 'lib/a.py', 'app/'];
  const others = ['src/a.ts', 'lib/a.js', 'lib/a.cjs', 'lib/a.d.ts', 'src/_version.py', 'notes.txt', 'a.log'];
  expect(leftOutWork([...work, ...others], ['src/a.ts', 'src/b.py'])).toEqual(work);
});
