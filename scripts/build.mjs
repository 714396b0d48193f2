// Bundles the package into dist/. Everything but the native modules is inlined, because start-up time is mostly
// the number of files that Node has to open.
import { hash } from 'node:crypto';
import { chmodSync, cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { noticesFor } from './notices.mjs';

const GRAMMARS = ['javascript', 'typescript', 'tsx', 'python', 'go', 'rust', 'php'];
const WASM = 'node_modules/@vscode/tree-sitter-wasm/wasm';

// zod's translations are half of its size, and no message of ours is translated.
const englishOnly = {
  name: 'english-only',
  setup: ({ onLoad }) =>
    onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({ contents: 'export { default as en } from "./en.js"' })),
};

const bundled = { bundle: true, metafile: true, logLevel: 'warning', plugins: [englishOnly] };
const forNode = {
  ...bundled,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  external: ['esbuild', 'fs-native-extensions', '@temporalio/*'],
};

rmSync('dist', { recursive: true, force: true });
const results = await Promise.all([
  // One function, which src/cli/launch.ts compiles and calls. What it imports lazily is still set up lazily.
  build({
    ...forNode,
    entryPoints: ['src/cli/main.ts'],
    outfile: 'dist/bin/cli.cjs',
    format: 'cjs',
    banner: { js: '(function (require, bundleUrl) {"use strict";' },
    footer: { js: '})' },
    define: { 'import.meta.url': 'bundleUrl' },
    supported: { 'dynamic-import': false },
    minify: true,
    legalComments: 'none',
    lineLimit: 200,
  }),
  build({
    ...forNode,
    entryPoints: {
      'bin/plan-host': 'src/effects/runtime/plans/host/main.ts',
      'bin/node-test-reporter': 'src/effects/executors/checks/suites/node-test-reporter.ts',
      'lib/index': 'src/index.ts',
    },
    outdir: 'dist',
    format: 'esm',
    // Some of the bundled libraries are CommonJS.
    banner: {
      js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
    },
  }),
  // The thread in which source is analysed.
  build({
    ...forNode,
    entryPoints: ['src/effects/executors/checks/syntax/thread.ts'],
    outfile: 'dist/bin/analysis.cjs',
    format: 'cjs',
    banner: { js: "const bundleUrl = require('node:url').pathToFileURL(__filename).href;" },
    define: { 'import.meta.url': 'bundleUrl' },
  }),
  // For `--require`, on whatever Node a project's tests use.
  build({
    ...forNode,
    entryPoints: ['src/effects/executors/checks/suites/preload/main.ts'],
    outfile: 'dist/bin/node-preload.cjs',
    format: 'cjs',
    target: 'node12',
    supported: { 'dynamic-import': true },
  }),
  // The stylesheets that the page imports become cockpit.css.
  build({
    ...bundled,
    entryPoints: { cockpit: 'src/cli/cockpit/browser/main.tsx' },
    outdir: 'dist/cockpit',
    format: 'esm',
    target: 'es2023',
    minify: true,
    loader: { '.svg': 'dataurl' },
  }),
]);

// esbuild leaves a pattern's letters as they are, and a single one beyond ASCII doubles the source's size in memory.
const escaped = (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`;
const cli = readFileSync('dist/bin/cli.cjs', 'utf8').replace(/[\x80-\uffff]/g, escaped);
writeFileSync('dist/bin/cli.cjs', cli);

await build({
  ...forNode,
  entryPoints: ['src/cli/launch.ts'],
  outfile: 'dist/bin/alembic.cjs',
  format: 'cjs',
  define: { BUILD_ID: JSON.stringify(hash('sha256', cli)) },
});
chmodSync('dist/bin/alembic.cjs', 0o755);

// Temporal bundles this again for its sandbox, which has no Node modules.
await build({
  entryPoints: ['src/effects/runtime/temporal/workflows.ts'],
  outfile: 'dist/bin/workflows.js',
  format: 'esm',
});

for (const file of ['tree-sitter.wasm', ...GRAMMARS.map((name) => `tree-sitter-${name}.wasm`)]) {
  cpSync(`${WASM}/${file}`, `dist/grammars/${file}`);
}
// The runtime finds its own files through `__filename`, which a bundle does not have.
cpSync(`${WASM}/tree-sitter.js`, 'dist/grammars/tree-sitter.cjs');

const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', noticesFor([WASM, ...inputs]));
