import { parseResultLines } from '../../../../../core/analysis/suites/formats/result-lines.js';
import { type Runner, reportsIn } from './runner.js';

export const tape: Runner = {
  name: 'tape',
  read: async ({ folder }) => reportsIn(folder, 'tape-').map(parseResultLines),
};
