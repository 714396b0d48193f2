import type { Argv } from '../../base/primitives.js';
import { type Refusal, refuse } from '../../base/refusal.js';
import { didYouMean } from '../../base/spelling.js';
import type { Toolchain } from '../../schema/values/toolchain.js';
import { absentInstallers } from './setup.js';
import { type ProjectFacts, STACKS } from './stacks.js';

/** The keys of the config that choose the commands. */
export interface StackChoice {
  readonly stack?: string;
  readonly structure?: string;
  readonly backend?: string;
  readonly frontend?: string;
  readonly mcpLanguage?: string;
  readonly gates?: { readonly build?: Argv; readonly test?: Argv; readonly lint?: Argv; readonly type?: Argv };
  readonly checks?: Readonly<Record<string, Argv>>;
  readonly testReport?: string;
  readonly setup?: string[];
}

/** The stack's name, and the key that gave it. */
export function chosenStack(choice: StackChoice): { key: keyof StackChoice; name: string } | undefined {
  if (choice.stack) return { key: 'stack', name: choice.stack };
  if (choice.structure === 'mcp-server') {
    return { key: 'mcpLanguage', name: `mcp-server-${choice.mcpLanguage ?? 'node-ts'}` };
  }
  if (choice.backend) return { key: 'backend', name: choice.backend };
  return choice.frontend ? { key: 'frontend', name: choice.frontend } : undefined;
}

/** There is no generic gate: each of the three comes from a known stack or from `gates`, where `[]` is none. */
export function resolveToolchain(choice: StackChoice, facts: ProjectFacts): Toolchain | Refusal {
  const name = chosenStack(choice)?.name.trim().toLowerCase();
  const stack = name === undefined ? undefined : STACKS.get(name)?.(facts);
  const { gates = {} } = choice;
  const build = gates.build ?? stack?.build;
  const test = gates.test ?? stack?.test;
  const lint = gates.lint ? [gates.lint].filter((argv) => argv.length > 0) : stack?.lint;
  if (build && test && lint) {
    const { testReport, setup } = choice;
    const type = gates.type ?? stack?.type;
    const checks = Object.entries(choice.checks ?? {}).map(([check, argv]) => ({ name: check, argv }));
    const commands = { build: build.length > 0 ? build : undefined, test, lint, ...(checks.length > 0 && { checks }) };
    const absent = stack?.language === 'python' && !setup ? absentInstallers(facts) : [];
    const installing = { setup, ...(absent.length > 0 && { absentInstallers: absent }) };
    return { stack: stack && name, language: stack?.language, ...commands, type, testReport, ...installing };
  }

  const ways = `set "stack" to one of ${[...STACKS.keys()].join(', ')}; or give "gates" a build, a test and a lint command`;
  if (name !== undefined) return refuse('bad-input', `unknown stack "${name}"`, didYouMean(name, STACKS.keys(), ways));
  const missing = Object.entries({ build, test, lint }).flatMap(([gate, command]) => (command ? [] : [gate]));
  return refuse('bad-input', `no stack is set, and "gates" has no ${missing.join(' or ')} command`, ways);
}
