import { realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isJavaScript } from '../../../../../core/analysis/suites/file-commands.js';
import { reporterOptions } from '../../../../../core/analysis/suites/formats/node-reporters.js';
import { stemOf } from '../../../../../core/base/paths.js';
import { assetPath } from '../../../../system/assets.js';
import { joinPaths } from '../../../../system/process/environment.js';
import { findProgram } from '../../../../system/process/find-program.js';
import type { Processes } from '../../../../system/process/processes.js';
import { probe } from '../../context/tool-runs.js';
import type { Settings } from '../preload/settings.js';
import type { Invocation, SuiteRun } from './runner.js';
import { withOptionsFor } from './shims.js';

/** What the script is compiled for. On an older Node, the command's exit code counts as one test. */
const OLDEST_HOOKED_NODE = 12;

/** Asks the Node that a gate would start, unless it is the one that runs alembic. */
export async function refusesReporter(processes: Processes, dir: string): Promise<boolean> {
  const node = findProgram('node', joinPaths(['node_modules/.bin', process.env.PATH]), dir);
  if (node === undefined || realpathSync(node) === realpathSync(process.execPath)) return false;
  return (await probe(['node', '--test-reporter=spec', '--eval', '0'], dir, processes)).code !== 0;
}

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
  const reporters = isDeferred || run.refusesReporter ? [] : reporterOptions(url.href, process.env.NODE_OPTIONS ?? '');
  // Node reads quotes in its options only since version 12.
  const options = [`--require=${/[\s"\\]/.test(path) ? JSON.stringify(path) : path}`, ...reporters];
  const selected = run.selected?.map((file) => join(realpathSync(run.dir), file));
  const settings: Settings = {
    folder,
    options,
    reporter: isDeferred ? url.href : undefined,
    focus: focusOf(run),
    selected,
  };
  const script = JSON.stringify(assetPath('bin/node-preload.cjs'));
  const install = `require(${script}).install(${JSON.stringify(settings)})`;
  writeFileSync(path, `if (parseInt(process.versions.node) >= ${OLDEST_HOOKED_NODE}) ${install};\n`);

  return withOptionsFor(['node'], invocation, run, 'NODE_OPTIONS', options);
}
