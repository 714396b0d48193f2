import { readJunit } from './junit.js';
import { type Runner, withOptions, xmlReportsIn } from './runner.js';

export const bun: Runner = {
  name: 'bun test',
  prepare(invocation, { toolchain, scripts, focus, pipe }) {
    if (!/\bbun\b/.test(scripts)) return invocation;
    const isAlone = focus !== undefined && toolchain.test.join(' ') === 'bun test';
    const argv = isAlone ? [...invocation.argv, `./${focus}`] : invocation.argv;
    const options = ['--reporter=junit', JSON.stringify(`--reporter-outfile=${pipe('bun.xml')}`)];
    return withOptions({ ...invocation, argv }, 'BUN_OPTIONS', options);
  },
  read: ({ folder }) => Promise.all(xmlReportsIn(folder, 'bun.xml').map((xml) => readJunit(xml, 'bun'))),
};
