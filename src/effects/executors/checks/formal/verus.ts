import { escapesIn } from '../../../../core/analysis/formal/escapes.js';
import { readVerusOutput } from '../../../../core/analysis/formal/formats/verus.js';
import { expectReport, probe } from '../context/tool-runs.js';
import type { Prover } from './prover.js';

export const verus: Prover = {
  isAvailable: async (dir, processes) => (await probe(['verus', '--version'], dir, processes)).code === 0,

  async prove({ path }, { runs, dir, plan, settings }) {
    // The flag would also refuse what the base already trusted.
    const isStrict = settings.antiBypass && plan.frozen.every((file) => escapesIn('verus', file).length === 0);
    // By default the crate is named after the file, and `sign.spec` is no name for one.
    const crate = ['--crate-type=lib', '--crate-name', 'proof'];
    const argv = ['verus', `./${path}`, ...crate, '--output-json', ...(isStrict ? ['--no-cheating'] : [])];
    const run = await runs.run(argv, dir, { stdoutApart: true });
    return { ...expectReport(run, readVerusOutput(run.stdout, run.output)), file: path, exitCode: run.code };
  },
};
