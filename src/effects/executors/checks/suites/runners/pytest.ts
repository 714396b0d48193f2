import { basename, join } from 'node:path';
import { readJunit } from './junit.js';
import { NO_REPORT, type Runner, type SuiteRun, withOptions, xmlReportsIn } from './runner.js';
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
    return throughTox(withOptions(invocation, 'PYTEST_ADDOPTS', options), 'PYTEST_ADDOPTS');
  },
  async read({ folder, command, lines }) {
    const reports = xmlReportsIn(folder, reportName());
    // A `--junitxml` of the project's own wins over ours.
    if (reports.length === 0) return /\bpytest\b/.test(command) && !/--junit-?xml/.test(command) ? [NO_REPORT] : [];
    const readings = await Promise.all(reports.map((xml) => readJunit(xml, 'pytest')));
    const interruptions = await lines(INTERRUPTION);
    return interruptions.length > 0 ? [...readings, { tests: [], stopped: 'pytest was interrupted' }] : readings;
  },
};
