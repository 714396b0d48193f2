import { memoize } from '../../../base/memoize.js';
import type { Bindings } from './bindings.js';
import { type Code, type CodeOf, member, name } from './code.js';
import { descendants, findAll, isDeclaration, namesIn, pathOf } from './reading.js';
import { bind, resolve } from './values.js';

export interface Declaration {
  /** `Cart.total` for a method. */
  readonly symbol: string;
  readonly code: CodeOf<'function' | 'class'>;
  readonly owner: CodeOf<'class'> | undefined;
}

/** The named functions, classes and methods below `root`, without those that are local to a function. */
export const declarationsIn = memoize((root: Code): readonly Declaration[] => {
  const owner = root.kind === 'class' ? root : undefined;
  return descendants(root, (code) => !isDeclaration(code))
    .filter(isDeclaration)
    .filter((code) => code !== root && code.name !== '')
    .flatMap((code) => {
      const prefix = code.kind === 'function' ? (code.receiver ?? owner?.name) : undefined;
      const declaration = { symbol: prefix ? `${prefix}.${code.name}` : code.name, code, owner };
      return code.kind === 'class' ? [declaration, ...declarationsIn(code)] : [declaration];
    });
});

/** The name that a statement defines or assigns to, if any. */
export function declaredName(code: Code): string {
  if (code.kind === 'assign') return pathOf(code.parts[0]);
  return isDeclaration(code) ? code.name : '';
}

/** One name, or each of those in a pattern. */
export function assignedNames(target: Code): string[] {
  return target.kind === 'collection' ? [...namesIn(target)] : [pathOf(target)];
}

/** The names that are given a value more than once below `root`. */
export const variablesIn = memoize((root: Code): ReadonlySet<string> => {
  const seen = new Set<string>();
  const variables = new Set<string>();
  for (const { operator, parts } of findAll(root, 'assign')) {
    for (const target of assignedNames(parts[0])) {
      if (seen.has(target) || operator !== '=') variables.add(target);
      seen.add(target);
    }
  }
  return variables;
});

export function bindFunctions(statements: readonly Code[], bindings: Bindings, prefix = ''): void {
  for (const code of statements) {
    if (code.kind === 'function' && code.name && !code.receiver) bindings.set(`${prefix}${code.name}`, code);
  }
}

/** The values that a class holds, under each name by which its methods can reach them. */
export function bindFields(owner: CodeOf<'class'>, bindings: Bindings): void {
  for (const code of owner.parts) {
    if (code.kind !== 'assign') continue;
    const [target, value] = code.parts;
    const resolved = resolve(value, bindings);
    for (const holder of ['self', 'cls', owner.name]) {
      bind(member(code.span, name(code.span, holder), pathOf(target)), resolved, bindings);
    }
  }
}
