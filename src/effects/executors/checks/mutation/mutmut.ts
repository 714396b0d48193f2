import { readEnd } from '../../../system/files.js';
import { probe } from '../context/tool-runs.js';
import type { Mutator } from './mutator.js';
import { runMutmut2 } from './mutmut2.js';
import { runMutmut3 } from './mutmut3.js';

const VERSION = ['mutmut', 'version'];
const READ_BYTES = 4000;

export const mutmut: Mutator = {
  // mutmut 3 fails on every command in a folder that it cannot make sense of.
  isAvailable: async (dir, processes) => !(await probe(VERSION, dir, processes)).missing,

  async mutate(request) {
    const { dir, processes } = request.context;
    const { logFile } = await probe(VERSION, dir, processes);
    const isVersion2 = /\bversion 2\./.test(await readEnd(logFile, READ_BYTES));
    return isVersion2 ? runMutmut2(request) : runMutmut3(request);
  },
};
