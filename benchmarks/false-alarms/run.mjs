// The checks are TypeScript, so the measurement is bundled first. It goes into dist/, beside the grammars.
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const bundle = new URL('../../dist/benchmarks/false-alarms.mjs', import.meta.url);
await build({
  entryPoints: [fileURLToPath(new URL('main.ts', import.meta.url))],
  outfile: fileURLToPath(bundle),
  bundle: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
});
await import(bundle);
