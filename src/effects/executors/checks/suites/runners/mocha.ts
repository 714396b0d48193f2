import { parseResultLines } from '../../../../../core/analysis/suites/formats/result-lines.js';
import { type Runner, reportsIn } from './runner.js';

export const mocha: Runner = {
  name: 'mocha',
  read: async ({ folder }) => reportsIn(folder, 'mocha-').map(parseResultLines),
};
