import { basename, join } from 'node:path';
import { findProgram } from '../../../../system/process/find-program.js';
import { readJunit } from './junit.js';
import type { FinishedRun } from './runner.js';
import { NO_REPORT, type Runner, type SuiteRun, xmlReportsIn } from './runner.js';
import { withOptionsFor } from './shims.js';
import { throughTox } from './tox.js';

const INTERRUPTION = /^!{3,} .*(?:Exit|Interrupt|stopping after)/;

/** Pytest expands variables in the path, so a pytest that a test starts writes elsewhere, and is not read. */
const reportName = (): string => (process.env.PYTEST_CURRENT_TEST ? 'pytest.xml' : 'pytest.xml$PYTEST_CURRENT_TEST');

/** The file joins those that the command names, and `-k` leaves their tests out. */
function selection({ focus, dir }: SuiteRun): string[] {
  if (!focus?.endsWith('.py')) return [];
  const name = basename(focus);
  return [JSON.stringify(join(dir, focus)), ...(/^[\w.-]+$/.test(name) ? [`-k ${name}`] : [])];
}

/** What starts pytest. A script may ask whether uv or Poetry is installed, so a shim must not stand in for a missing one. */
function programsFor({ dir }: SuiteRun): string[] {
  const managers = ['uv', 'poetry'].filter((name) => findProgram(name, process.env.PATH, dir));
  return ['pytest', 'python', 'python3', 'coverage', ...managers];
}

const CONFIG = /(?:^|\/)(?:\.?pytest\.(?:ini|toml)|pyproject\.toml|setup\.cfg|tox\.ini)$/;

/** Whether the project's own settings may keep our report from being written. */
async function mayOverride({ command, scripts, sources }: FinishedRun): Promise<boolean> {
  const missesShims = scripts.includes('PYTEST_ADDOPTS') && /\/(?:pytest|python)|\btox\b/.test(scripts);
  const settings = [scripts, ...(await sources((path) => CONFIG.test(path))).values()];
  return /--junit-?xml/.test(command) || missesShims || settings.some((text) => text.includes('no:junitxml'));
}

export const pytest: Runner = {
  name: 'pytest',
  prepare(invocation, run) {
    if (!run.files.some((path) => path.endsWith('.py'))) return invocation;
    const options = [
      `--junitxml=${JSON.stringify(run.pipe(reportName()))}`,
      // The older dialect is the one that names each test's file.
      '--override-ini=junit_family=xunit1',
      '--continue-on-collection-errors',
      ...selection(run),
    ];
    return throughTox(withOptionsFor(programsFor(run), invocation, run, 'PYTEST_ADDOPTS', options), 'PYTEST_ADDOPTS');
  },
  async read(run) {
    const { folder, command, lines } = run;
    const reports = xmlReportsIn(folder, reportName());
    if (reports.length === 0) return /\bpytest\b/.test(command) && !(await mayOverride(run)) ? [NO_REPORT] : [];
    const readings = await Promise.all(reports.map((xml) => readJunit(xml, 'pytest')));
    const interruptions = await lines(INTERRUPTION);
    return interruptions.length > 0 ? [...readings, { tests: [], stopped: 'pytest was interrupted' }] : readings;
  },
};
