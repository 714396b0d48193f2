import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { ProofFile } from '../../../../core/analysis/formal/declaration.js';
import { readDafnyOutput } from '../../../../core/analysis/formal/formats/dafny.js';
import { obligationsAbout, obligationsOf } from '../../../../core/analysis/formal/obligations.js';
import { contradictions, hasPrecondition, withFalseAsserted } from '../../../../core/analysis/formal/vacuity.js';
import { folderOf } from '../../../../core/base/paths.js';
import type { Finding } from '../../../../core/schema/values/check-result.js';
import { expectReport, probe } from '../context/tool-runs.js';
import type { ProofRequest, Prover } from './prover.js';

export const dafny: Prover = {
  // Dafny 2 knows no `--version`, and exits with 1.
  isAvailable: async (dir, processes) => !(await probe(['dafny', '--version'], dir, processes)).missing,

  async prove(file, request) {
    const command = await commandFor(request);
    const run = await request.runs.run([...command, `./${file.path}`], request.dir);
    const report = expectReport(run, readDafnyOutput(run.output));
    const vacuous = run.code === 0 && request.settings.antiBypass ? await vacuousContracts(file, command, request) : [];
    return { ...report, trusted: [...report.trusted, ...vacuous], file: file.path, exitCode: run.code };
  },
};

async function commandFor({ runs, dir, settings }: ProofRequest): Promise<string[]> {
  const seconds = Math.ceil(settings.proofTimeoutSeconds);
  const { stdout: help } = await runs.run(['dafny', 'verify', '--help'], dir, { stdoutApart: true, quiet: true });
  if (!help.includes('--verification-time-limit')) return ['dafny', '/compile:0', `/timeLimit:${seconds}`];
  // Where the flag exists, a mere warning fails the run without it.
  const warnings = help.includes('--allow-warnings') ? ['--allow-warnings'] : [];
  return ['dafny', 'verify', ...warnings, '--verification-time-limit', String(seconds)];
}

/** Asks Dafny whether the targets' preconditions can hold at all. */
async function vacuousContracts(
  file: ProofFile,
  command: string[],
  { plan, runs, dir }: ProofRequest,
): Promise<Finding[]> {
  const obligations = obligationsOf(plan);
  const about = plan.targets.flatMap((target) => obligationsAbout(target, obligations, plan));
  const falsified = withFalseAsserted(file, about.map(({ declaration }) => declaration).filter(hasPrecondition));
  if (falsified.assertions.size === 0) return [];

  // Beside the original, so that its includes are found.
  const copy = `${folderOf(file.path)}alembic-${crypto.randomUUID()}.dfy`;
  await writeFile(join(dir, copy), falsified.text);
  const run = await runs.run([...command, `./${copy}`], dir, { quiet: true }).finally(() => rm(join(dir, copy)));
  return contradictions(file, falsified, expectReport(run, readDafnyOutput(run.output)));
}
