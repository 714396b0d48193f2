import { realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isJavaScript } from '../../../../../core/analysis/suites/file-commands.js';
import { reporterOptions } from '../../../../../core/analysis/suites/formats/node-reporters.js';
import { stemOf } from '../../../../../core/base/paths.js';
import { assetPath } from '../../../../system/assets.js';
import type { Settings } from '../preload/settings.js';
import { type Invocation, type SuiteRun, withOptions } from './runner.js';
import { quoteForShell, withShim } from './shims.js';

function focusOf({ focus, files, dir }: SuiteRun): Settings['focus'] {
  if (focus === undefined || !isJavaScript(focus)) return undefined;
  const absolute = (path: string): string => join(realpathSync(dir), path);
  return { file: absolute(focus), namesakes: files.filter((path) => stemOf(path) === stemOf(focus)).map(absolute) };
}

/** Makes every Node process under the command load our script, which serves all the runners on Node. */
export function withPreload(invocation: Invocation, run: SuiteRun): Invocation {
  const { folder, scripts } = run;
  const path = join(folder, 'preload.cjs');
  const url = pathToFileURL(assetPath('bin/node-test-reporter.js'));
  url.searchParams.set('folder', folder);
  // If some scripts name a reporter, no one list of options suits them all, so each process adds ours for itself.
  const isDeferred = scripts.includes('--test-reporter');
  const reporters = isDeferred ? [] : reporterOptions(url.href, process.env.NODE_OPTIONS ?? '');
  const options = [`--require=${JSON.stringify(path)}`, ...reporters];
  const settings: Settings = { folder, options, reporter: isDeferred ? url.href : undefined, focus: focusOf(run) };
  const script = JSON.stringify(assetPath('bin/node-preload.cjs'));
  writeFileSync(path, `require(${script}).install(${JSON.stringify(settings)});\n`);

  const preloaded = withOptions(invocation, 'NODE_OPTIONS', options);
  if (!scripts.includes('NODE_OPTIONS=')) return preloaded;
  // The script's own value would take the place of ours.
  const restore = `export NODE_OPTIONS="$NODE_OPTIONS "${quoteForShell(options.join(' '))}`;
  return withShim(
    preloaded,
    folder,
    'node',
    `case $NODE_OPTIONS in *${quoteForShell(path)}*) ;; *) ${restore} ;; esac`,
  );
}
