import { parseJestReport } from '../../../../../core/analysis/suites/formats/jest.js';
import { type Runner, reportsIn } from './runner.js';

export const jestOrVitest: Runner = {
  name: 'jest or vitest',
  read: async ({ folder }) => [...reportsIn(folder, 'jest-'), ...reportsIn(folder, 'vitest-')].map(parseJestReport),
};
