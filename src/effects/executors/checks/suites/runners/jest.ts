import { parseJestReport } from '../../../../../core/analysis/suites/formats/jest.js';
import { withPreload } from './node-preload.js';
import { type Runner, reportsIn } from './runner.js';

export const jestOrVitest: Runner = {
  name: 'jest or vitest',
  prepare: (invocation, { folder }) => withPreload(invocation, folder),
  read: async ({ folder }) => [...reportsIn(folder, 'jest-'), ...reportsIn(folder, 'vitest-')].map(parseJestReport),
};
