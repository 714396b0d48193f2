import { join } from 'node:path';
import { readJunit } from './junit.js';
import { NO_REPORT, type Runner, reportsIn, withOptions } from './runner.js';

const INTERRUPTION = /^!{3,} .*(?:Exit|Interrupt|stopping after)/;

export const pytest: Runner = {
  name: 'pytest',
  prepare: (invocation, { folder }) =>
    withOptions(invocation, 'PYTEST_ADDOPTS', [
      `--junitxml=${JSON.stringify(join(folder, 'pytest.xml'))}`,
      // The older dialect is the one that names each test's file.
      '--override-ini=junit_family=xunit1',
      '--continue-on-collection-errors',
    ]),
  async read({ folder, command, lines }) {
    const [xml] = reportsIn(folder, 'pytest.xml');
    // A `--junitxml` of the project's own wins over ours.
    if (xml === undefined) return /\bpytest\b/.test(command) && !/--junit-?xml/.test(command) ? [NO_REPORT] : [];
    const reading = await readJunit(xml);
    const interruptions = await lines(INTERRUPTION);
    return [interruptions.length > 0 ? { ...reading, stopped: 'pytest was interrupted' } : reading];
  },
};
