// Runs a TypeScript file on a Node that cannot strip types. Usage: node scripts/run-ts.mjs FILE [ARGUMENT...]
import { basename, dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';

const entry = resolve(process.argv.splice(2, 1)[0]);
// Two folders below the root, where the engine expects itself to be when it looks for its assets.
const outfile = join(import.meta.dirname, '../.tools/bundles', `${basename(dirname(entry))}-${basename(entry)}.mjs`);
await build({ entryPoints: [entry], outfile, bundle: true, packages: 'external', platform: 'node', format: 'esm' });
await import(pathToFileURL(outfile));
