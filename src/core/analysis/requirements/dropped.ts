// With no lock file, gates run with the packages that the user has installed, and so never miss one that a change drops.
import * as z from 'zod';
import { groupBy } from '../../base/group-by.js';
import type { Finding } from '../../schema/values/check-result.js';
import { isProduct, roleOf } from '../paths/paths.js';
import type { SourceFile } from '../source/files/file.js';
import { findingAt } from '../source/files/findings.js';
import type { Code, CodeOf } from '../source/syntax/code.js';
import { normalName, type Requirement } from './manifests.js';

/** The user's packages: the top-level modules of each, and what it needs always or only for its extras. */
export const Installed = z.array(
  z.object({
    name: z.string(),
    modules: z.array(z.string()),
    needs: z.array(z.string()),
    mayNeed: z.array(z.string()),
  }),
);
export type Installed = z.infer<typeof Installed>;

export interface Declared {
  readonly before: readonly Requirement[];
  readonly after: readonly Requirement[];
}

export function dropsRequirement({ before, after }: Declared): boolean {
  const kept = new Set(after.map((requirement) => JSON.stringify(requirement)));
  return before.some((requirement) => !kept.has(JSON.stringify(requirement)));
}

/** The modules that installing these would provide, each with the requirement that brings it. */
function providedBy(requirements: readonly Requirement[], installed: Installed): Map<string, string> {
  const byName = groupBy(installed, ({ name }) => normalName(name));
  const origins = new Map(requirements.map(({ name }) => [name, name]));
  const withExtras = new Set(requirements.filter(({ hasExtras }) => hasExtras).map(({ name }) => name));
  const modules = new Map<string, string>();
  // The loop also visits the packages that it adds.
  for (const [name, origin] of origins) {
    const [found] = byName.get(name) ?? [];
    const needs = [...(found?.needs ?? []), ...((withExtras.has(name) && found?.mayNeed) || [])].map(normalName);
    for (const need of needs) if (!origins.has(need)) origins.set(need, origin);
    for (const module of found?.modules ?? []) if (!modules.has(module)) modules.set(module, origin);
  }
  return modules;
}

/** The modules that code in this file could import before the change, and cannot after it. */
export function lostModules({ before, after }: Declared, installed: Installed, path: string): Map<string, string> {
  const serving = (all: readonly Requirement[]): Requirement[] => all.filter(({ folder }) => path.startsWith(folder));
  const kept = providedBy(serving(after), installed);
  return new Map([...providedBy(serving(before), installed)].filter(([module]) => !kept.has(module)));
}

/** An import in a `try` is optional, and one in an `if` may never run. */
function importsIn(code: Code, isCertain = true): { code: CodeOf<'import'>; isCertain: boolean }[] {
  if (code.kind === 'import') return [{ code, isCertain }];
  const parts: readonly Code[] = code.kind === 'try' && code.parts.length > 2 ? code.parts.slice(1) : code.parts;
  return parts.flatMap((part) => importsIn(part, isCertain && (code.kind === 'block' || code.kind === 'class')));
}

/** `own` are the project's paths. A module that it now has itself is not lost. */
export function droppedImports(file: SourceFile, lost: ReadonlyMap<string, string>, own: readonly string[]): Finding[] {
  const isOwn = (module: string): boolean =>
    ['', 'src/', file.path.replace(/[^/]*$/, '')].some((folder) =>
      [`${module}.py`, `${module}/__init__.py`].some((path) => own.includes(folder + path)),
    );
  return importsIn(file.code).flatMap(({ code, isCertain }) => {
    const [module = ''] = code.module.split('.');
    const requirement = lost.get(module);
    if (requirement === undefined || isOwn(module)) return [];
    // Tools and tests may get their packages in some other way, such as from CI.
    const breaksProduct = isCertain && roleOf(file.path) === 'source' && isProduct(file.path);
    const message = `\`${module}\` is still imported, but the change drops the requirement ${requirement}, so a fresh install lacks it; keep the requirement, or remove the import`;
    return [findingAt(code.span, 'requirement-dropped', breaksProduct ? 'error' : 'suspect', message)];
  });
}
