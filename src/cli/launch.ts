#!/usr/bin/env node
// The bin. An editor's agent calls `execute` all day, and compiling the CLI would be a third of each call, so V8's
// compiled code is kept between calls. Node 20 has no `enableCompileCache`.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Script } from 'node:vm';
import { cacheHome } from '../effects/system/cache-home.js';
import { replaceFile } from '../effects/system/files.js';

/** The bundle's hash, set by the build. V8 itself compares only the length of the source. */
declare const BUILD_ID: string;

const bundle = join(__dirname, 'cli.cjs');
const cacheFile = (): string => join(cacheHome(process.env), `code-${process.versions.v8}-${process.arch}`);

/** The cache only saves time, so its errors are ignored. */
function ignoringErrors<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

const kept = ignoringErrors(() => readFileSync(cacheFile()));
const isCurrent = kept?.toString('latin1', 0, BUILD_ID.length) === BUILD_ID;
const cachedData = isCurrent ? kept?.subarray(BUILD_ID.length) : undefined;
const script = new Script(readFileSync(bundle, 'latin1'), { filename: bundle, cachedData });

// Only `execute` writes the cache: other commands promise to write nothing, or use too little of the code. It is
// written at exit, when it holds all the code that the call used.
const args = process.argv.slice(2);
const mayWrite = ['execute', 'run'].includes(args[0] ?? '') && !args.some((arg) => /^(--dry-run|--help|-h)$/.test(arg));
if (mayWrite && (!isCurrent || script.cachedDataRejected)) {
  process.once('exit', (code) => {
    if (code !== 0) return;
    ignoringErrors(() => replaceFile(cacheFile(), Buffer.concat([Buffer.from(BUILD_ID), script.createCachedData()])));
  });
}
script.runInThisContext()(require, pathToFileURL(bundle).href);
