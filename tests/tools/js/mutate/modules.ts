import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { compileFunction } from 'node:vm';
import { transform } from 'esbuild';
import { switches } from './switches.js';

/** Each TypeScript file as CommonJS, which can be evaluated again without being parsed again. */
export async function compileAll(folders: readonly string[]): Promise<Map<string, string>> {
  const paths = folders
    .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)))
    .filter((path) => path.endsWith('.ts'));
  const compiled = paths.map(async (path) => {
    const { code } = await transform(readFileSync(path, 'utf8'), {
      loader: 'ts',
      format: 'cjs',
      define: { 'import.meta': 'importMeta' },
      supported: { 'dynamic-import': false },
    }).catch((error) => ({ code: `throw new Error(${JSON.stringify(error.message)})` }));
    return [path, `'use strict';${path.startsWith('src') ? guardProbes(code) : code}`] as const;
  });
  return new Map(await Promise.all(compiled));
}

/** Stryker calls a function at every place where a mutant could be. A comparison first makes tests twice as fast. */
function guardProbes(code: string): string {
  return code
    .replace(/stryMutAct_9fa48\(("\d+")\)/g, 'strySwitches_9fa48.activeMutant === $1 && $&')
    .replaceAll('stryCov_9fa48("', 'strySwitches_9fa48.isCounting && $&');
}

/** Evaluated modules by path. A copy without some of them evaluates those afresh. */
export type Instances = Map<string, { exports: unknown }>;

export class Modules {
  private importers = new Map<string, Set<string>>();
  private functions = new Map<string, ReturnType<typeof compileFunction>>();
  private requirePackage = createRequire(resolve('package.json'));

  constructor(
    private compiled: ReadonlyMap<string, string>,
    private standIns: Record<string, unknown>,
  ) {}

  load(path: string, instances: Instances): unknown {
    const known = instances.get(path);
    if (known) return known.exports;

    const module = { exports: {} };
    const require = (name: string) => {
      if (!name.startsWith('.')) return this.standIns[name] ?? this.requirePackage(name);
      const imported = join(dirname(path), name).replace(/\.js$/, '.ts');
      if (!imported.endsWith('.ts')) return this.requirePackage(resolve(imported));
      this.importers.set(imported, (this.importers.get(imported) ?? new Set()).add(path));
      return this.load(imported, instances);
    };
    // What a module's top level reaches is counted under the module's name.
    const outer = switches.currentTestId;
    switches.currentTestId = path;
    try {
      const importMeta = { url: pathToFileURL(path).href, dirname: resolve(dirname(path)) };
      this.functionOf(path)(module, require, importMeta, switches);
    } finally {
      switches.currentTestId = outer;
    }
    instances.set(path, module);
    return module.exports;
  }

  /** These modules, and all that have been seen to import them, however indirectly. */
  withDependents(paths: Iterable<string>): Set<string> {
    const found = new Set(paths);
    for (const path of found) for (const importer of this.importers.get(path) ?? []) found.add(importer);
    return found;
  }

  private functionOf(path: string) {
    const code = this.compiled.get(path) ?? `throw new Error('${path} is not loaded for mutation testing')`;
    const run =
      this.functions.get(path) ??
      compileFunction(code, ['module', 'require', 'importMeta', 'strySwitches_9fa48'], { filename: path });
    this.functions.set(path, run);
    return run;
  }
}
