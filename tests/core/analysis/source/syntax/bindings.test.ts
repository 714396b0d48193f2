import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Bindings } from '../../../../../src/core/analysis/source/syntax/bindings.js';
import { type Code, literal } from '../../../../../src/core/analysis/source/syntax/code.js';

const SPAN = { path: 'a.js', line: 1, endLine: 1, start: 0, end: 0 };
const NAMES = ['a', 'b', 'c'];
const steps = fc.array(fc.tuple(fc.constantFrom('set', 'delete', 'copy'), fc.nat(), fc.constantFrom(...NAMES)), {
  size: 'medium',
});

it('behaves as maps that are copied whole', () => {
  const property = fc.property(steps, (all) => {
    const scopes = [{ bindings: new Bindings(), map: new Map<string, Code>() }];
    for (const [time, [action, pick, name]] of all.entries()) {
      const { bindings, map } = scopes[pick % scopes.length] as (typeof scopes)[number];
      if (action === 'copy') scopes.push({ bindings: bindings.copy(), map: new Map(map) });
      else for (const each of [bindings, map]) each[action](name, literal(SPAN, time));
    }
    for (const { bindings, map } of scopes)
      expect(NAMES.map((name) => bindings.get(name))).toEqual(NAMES.map((name) => map.get(name)));
  });
  fc.assert(property, { seed: 1 });
});
