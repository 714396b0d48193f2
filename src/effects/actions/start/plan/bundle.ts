import { isBuiltin } from 'node:module';
import { type BuildFailure, build, type Message, type Plugin } from 'esbuild';
import type { Refusal } from '../../../../core/base/refusal.js';
import { at, CLOSED_GLOBALS, malformed, nonDeterministic } from '../../../../core/workflows/plans/faults.js';
import { ENTRY_FILE } from '../../../runtime/plans/host/places.js';
import { Refused, unlessRefused } from '../../../system/refused.js';
import { projectPath, readUserFile } from '../../../system/user-file.js';
import { isPlanModule } from './plan-files.js';
import { findAmbientUse } from './syntax.js';

export interface Bundle {
  /** One expression, whose value is the host's `Loader`, and its source map. */
  readonly script: string;
  /** The absolute paths of the user's own files that the plan imports. */
  readonly imports: readonly string[];
}

/** Naming the globals here makes esbuild rename any variable that shadows one, so `findAmbientUse` needs no scopes. */
function entryFor(path: string): string {
  const globals = ['Date', 'Math', 'globalThis', ...Object.keys(CLOSED_GLOBALS).filter((name) => name !== 'require')];
  return `import * as plan from ${JSON.stringify(path)}; receivePlan(plan, () => [${globals.join(', ')}]);`;
}

function planRules(plan: string, sources: Set<string>): Plugin {
  return {
    name: 'plan',
    setup(bundler) {
      // A plan takes only types from this package, which its project need not have installed.
      bundler.onResolve({ filter: /^alembic(?:-engine)?$/ }, ({ path }) => ({ path, namespace: 'types' }));
      bundler.onLoad({ filter: /^/, namespace: 'types' }, () => ({ contents: 'export {}' }));
      bundler.onResolve({ filter: /^[^./]/ }, ({ path }) => {
        const builtin = `node:${path.replace(/^node:/, '')}`;
        return isBuiltin(path) ? { errors: [{ text: builtin, detail: builtin }] } : undefined;
      });
      // esbuild accepts any bytes, so the user's files are read with the same checks as the goal and the config.
      bundler.onLoad({ filter: /^/, namespace: 'file' }, ({ path }) => {
        if (path.includes('/node_modules/')) return undefined;
        sources.add(path);
        return { contents: readUserFile(path, path === plan ? 'plan' : "plan's import"), loader: 'default' };
      });
    },
  };
}

function refusalOf(name: string, { text, location, detail }: Message): Refusal {
  if (detail instanceof Refused) return detail.refusal;
  const place = location ? `${location.file}:${location.line}` : undefined;
  if (typeof detail === 'string') return nonDeterministic(name, detail, place);
  const hint = text.startsWith('Could not resolve') ? 'check the path, or install the package' : 'mend that line';
  return malformed(name, `cannot be built: ${text}${at(place)}`, hint);
}

/** A plan and all that it imports as one script, refused if its text shows that it would not replay. */
export async function bundlePlan(root: string, path: string): Promise<Bundle> {
  const name = projectPath(root, path);
  if (!isPlanModule(path)) {
    unlessRefused(malformed(name, 'is neither TypeScript nor JavaScript', 'a DAG is run with `alembic run FILE`'));
  }
  const sources = new Set<string>();
  const { outputFiles } = await build({
    stdin: { contents: entryFor(path), resolveDir: root, sourcefile: ENTRY_FILE },
    absWorkingDir: root,
    bundle: true,
    write: false,
    format: 'esm',
    platform: 'neutral',
    mainFields: ['module', 'main'],
    target: 'es2022',
    supported: { 'import-meta': false, 'dynamic-import': false },
    loader: { '.md': 'text' },
    treeShaking: false,
    sourcemap: 'inline',
    sourcesContent: false,
    banner: { js: "(async (receivePlan) => { 'use strict';" },
    footer: { js: '})' },
    logLevel: 'silent',
    plugins: [planRules(path, sources)],
  }).catch((failure: BuildFailure) => {
    const [first] = failure.errors ?? [];
    if (!first) throw failure;
    return unlessRefused<never>(refusalOf(name, first));
  });

  const script = outputFiles[0]?.text ?? '';
  const use = findAmbientUse(script);
  if (use) unlessRefused(nonDeterministic(name, use.used, use.place));
  return { script, imports: [...sources].filter((source) => source !== path).sort() };
}
