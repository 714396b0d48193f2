import { parseResultLines } from '../../../../../core/analysis/suites/formats/result-lines.js';
import { type Runner, reportsIn } from './runner.js';

export const ava: Runner = {
  name: 'ava',
  read: async ({ folder }) => reportsIn(folder, 'ava-').map(parseResultLines),
};
