import { parseJestReport } from '../../../core/suites/formats/jest.js';
import { type Runner, reportsIn } from '../runner.js';
import { withPreload } from './node-preload.js';

export const jestOrVitest: Runner = {
  name: 'jest or vitest',
  prepare: (invocation, { folder }) => withPreload(invocation, folder),
  read: async ({ folder }) => [...reportsIn(folder, 'jest-'), ...reportsIn(folder, 'vitest-')].map(parseJestReport),
};
