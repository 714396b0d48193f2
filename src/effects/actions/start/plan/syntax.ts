import { type AnyNode, parse } from 'acorn';
import { fullAncestor } from 'acorn-walk';
import { CLOSED_GLOBALS } from '../../../../core/workflows/plans/faults.js';
import { locatorFor } from '../../../runtime/plans/host/places.js';

export interface AmbientUse {
  readonly used: string;
  readonly place: string;
}

/** `Date.now` for `Date.now`, `Date['now']` and `globalThis.Date.now`. */
function pathOf(node: AnyNode): string | undefined {
  if (node.type === 'Identifier') return node.name;
  if (node.type !== 'MemberExpression' || node.object.type === 'CallExpression') return undefined;
  const { object, property, computed } = node;
  const key = property.type === 'Literal' ? property.value : !computed && pathOf(property);
  const owner = key ? pathOf(object) : undefined;
  return owner && (owner === 'globalThis' ? `${key}` : `${owner}.${key}`);
}

function usedBy(node: AnyNode, parent: AnyNode | undefined): string | undefined {
  if (node.type === 'NewExpression') {
    return pathOf(node.callee) === 'Date' && node.arguments.length === 0 ? 'new Date()' : undefined;
  }
  if (node.type === 'CallExpression') return pathOf(node.callee) === 'Date' ? 'Date()' : undefined;
  const path = pathOf(node) ?? '';
  if (path === 'Date.now' || path === 'Math.random') return `${path}()`;
  const isOnlyAskedAbout = parent?.type === 'UnaryExpression' && parent.operator === 'typeof';
  return Object.hasOwn(CLOSED_GLOBALS, path) && !isOnlyAskedAbout ? path : undefined;
}

/**
 * The first place where the user's own code in a bundle uses the clock, randomness, a timer or I/O. Comments and
 * strings do not count. Aliases are left to the host, and so are packages, which often hold code that a plan never
 * calls.
 */
export function findAmbientUse(script: string): AmbientUse | undefined {
  const locate = locatorFor(script);
  const uses: AmbientUse[] = [];
  fullAncestor(parse(script, { ecmaVersion: 'latest', locations: true }), (node, _state, ancestors) => {
    const used = usedBy(node as AnyNode, ancestors.at(-2) as AnyNode | undefined);
    const place = used && node.loc && locate(node.loc.start.line, node.loc.start.column);
    if (used && place && !place.includes('node_modules/')) uses.push({ used, place });
  });
  return uses[0];
}
