import type { Argv } from '../../base/primitives.js';
import { CheckDefinition, type CheckOf } from './check-definition.js';
import type { Toolchain } from './toolchain.js';

export interface Gate {
  /** `build`, `test`, `lint`, or a key of the config's `checks`. */
  readonly name: string;
  readonly argv: Argv;
}

export const CHECK_NAME = /^[a-z][\w.:-]*$/i;

export const isCheckKind = (name: string): boolean =>
  CheckDefinition.options.some(({ shape }) => shape.kind.value === name);

/** The linters, then the named checks. */
export function lintGates({ lint, checks = [] }: Toolchain): Gate[] {
  return [...lint.map((argv) => ({ name: 'lint', argv })), ...checks];
}

/** Every command that a tree must pass, in order. */
export function gatesOf(toolchain: Toolchain): Gate[] {
  const { build, test } = toolchain;
  return [...(build ? [{ name: 'build', argv: build }] : []), { name: 'test', argv: test }, ...lintGates(toolchain)];
}

export const commandsOfGates = (gates: readonly Gate[]): Argv[] => gates.map(({ argv }) => argv);

/** The lint check, then one for each named check. */
export function lintChecks({ checks = [] }: Toolchain): CheckOf<'lint'>[] {
  return [{ kind: 'lint' }, ...checks.map(({ name }) => ({ kind: 'lint' as const, name }))];
}

/** What a person calls the check. */
export function checkName(check: CheckDefinition): string {
  return (check.kind === 'lint' && check.name) || check.kind;
}

export function gatesOfLintCheck(toolchain: Toolchain, check: CheckOf<'lint'>): Gate[] {
  return lintGates(toolchain).filter(({ name }) => name === checkName(check));
}
