// Bundles the package into dist/. Everything but the native modules is inlined, because start-up time is mostly
// the number of files that Node has to open.
import { chmodSync, cpSync, existsSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

const GRAMMARS = ['javascript', 'typescript', 'tsx', 'python', 'go', 'rust', 'php'];

const forNode = {
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node20',
  mainFields: ['module', 'main'],
  external: ['esbuild', 'fs-native-extensions', '@temporalio/*'],
  // Some of the bundled libraries are CommonJS.
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
  logLevel: 'warning',
};

const programs = {
  'bin/alembic': 'src/cli/main.ts',
  'bin/plan-host': 'src/effects/plans/host/main.ts',
  'bin/node-test-reporter': 'src/effects/suites/node-test-reporter.ts',
  'bin/workflows': 'src/effects/temporal/workflows.ts',
  'lib/index': 'src/index.ts',
};

rmSync('dist', { recursive: true, force: true });
await Promise.all([
  build({
    ...forNode,
    entryPoints: Object.fromEntries(Object.entries(programs).filter(([, file]) => existsSync(file))),
    outdir: 'dist',
    splitting: true,
    chunkNames: 'chunks/[name]-[hash]',
  }),
  // The stylesheets that the page imports become cockpit.css.
  build({
    entryPoints: { cockpit: 'src/cli/cockpit/browser/main.tsx' },
    outdir: 'dist/cockpit',
    bundle: true,
    platform: 'browser',
    format: 'esm',
    target: 'es2023',
    minify: true,
    loader: { '.svg': 'dataurl' },
    logLevel: 'warning',
  }),
]);
if (existsSync('dist/bin/alembic.js')) chmodSync('dist/bin/alembic.js', 0o755);

const wasm = 'node_modules/@vscode/tree-sitter-wasm/wasm';
for (const file of ['tree-sitter.wasm', ...GRAMMARS.map((name) => `tree-sitter-${name}.wasm`)]) {
  cpSync(`${wasm}/${file}`, `dist/grammars/${file}`);
}
// The runtime finds its own files through `__filename`, which a bundle does not have.
cpSync(`${wasm}/tree-sitter.js`, 'dist/grammars/tree-sitter.cjs');
