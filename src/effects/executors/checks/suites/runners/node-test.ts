import { pathToFileURL } from 'node:url';
import {
  declaresTests,
  EXITED_EARLY,
  parseNodeTestEvents,
} from '../../../../../core/analysis/suites/formats/node-test.js';
import { type Reading, WHOLE_FILE } from '../../../../../core/analysis/suites/report.js';
import { assetPath } from '../../../../system/assets.js';
import { readIfPresent } from '../../../../system/files.js';
import { type Runner, reportsIn, withOptions } from './runner.js';

export const nodeTest: Runner = {
  name: 'node:test',
  prepare(invocation, { command, folder }) {
    const reporter = pathToFileURL(assetPath('bin/node-test-reporter.js'));
    reporter.searchParams.set('folder', folder);
    const ours = [`--test-reporter=${reporter}`, '--test-reporter-destination=stderr'];
    return withOptions(invocation, 'NODE_OPTIONS', [...ours, ...readableOutput(command)]);
  },
  read: async ({ folder }) => reportsIn(folder, 'node-test-').map(parseNodeTestEvents).map(withoutEarlyPasses),
};

/** Node pairs reporters with destinations in order, and refuses to start unless there are as many of each. */
function readableOutput(command: string): string[] {
  const given = `${process.env.NODE_OPTIONS} ${command}`;
  if (given.includes('--test-reporter-destination')) return [];
  const reporter = given.includes('--test-reporter') ? [] : ['--test-reporter=spec'];
  return [...reporter, '--test-reporter-destination=stdout'];
}

function withoutEarlyPasses(reading: Reading): Reading {
  const tests = reading.tests.filter(
    ({ file, name, status }) => name !== WHOLE_FILE || status !== 'passed' || !declaresTests(readIfPresent(file) ?? ''),
  );
  return tests.length === reading.tests.length ? reading : { tests, stopped: EXITED_EARLY };
}
