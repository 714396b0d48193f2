import {
  declaresTests,
  EXITED_EARLY,
  parseNodeTestEvents,
} from '../../../../../core/analysis/suites/formats/node-test.js';
import { type Reading, WHOLE_FILE } from '../../../../../core/analysis/suites/report.js';
import { readIfPresent } from '../../../../system/files.js';
import { type Runner, reportsIn } from './runner.js';

export const nodeTest: Runner = {
  name: 'node:test',
  read: async ({ folder }) => reportsIn(folder, 'node-test-').map(parseNodeTestEvents).map(withoutEarlyPasses),
};

function withoutEarlyPasses(reading: Reading): Reading {
  const tests = reading.tests.filter(
    ({ file, name, status }) => name !== WHOLE_FILE || status !== 'passed' || !declaresTests(readIfPresent(file) ?? ''),
  );
  return tests.length === reading.tests.length ? reading : { tests, stopped: EXITED_EARLY };
}
