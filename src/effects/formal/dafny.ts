import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Finding } from '../../core/checks/result.js';
import { claimsAbout, claimsOf } from '../../core/formal/claims.js';
import type { ProofFile } from '../../core/formal/declaration.js';
import { readDafnyOutput } from '../../core/formal/formats/dafny.js';
import { contradictions, hasPrecondition, withFalseAsserted } from '../../core/formal/vacuity.js';
import { folderOf } from '../../core/source/file.js';
import { expectReport, probe } from '../checks/tool-runs.js';
import type { ProofJob, Prover } from './prover.js';

export const dafny: Prover = {
  // Dafny 2 knows no `--version`, and exits with 1.
  isAvailable: async (dir, processes) => !(await probe(['dafny', '--version'], dir, processes)).missing,

  async prove(file, job) {
    const command = await commandFor(job);
    const run = await job.runs.run([...command, `./${file.path}`], job.dir);
    const report = expectReport(run, readDafnyOutput(run.output));
    const vacuous = run.code === 0 && job.settings.antiBypass ? await vacuousContracts(file, command, job) : [];
    return { ...report, trusted: [...report.trusted, ...vacuous], file: file.path, exitCode: run.code };
  },
};

async function commandFor({ runs, dir, settings }: ProofJob): Promise<string[]> {
  const seconds = Math.ceil(settings.proofTimeoutSeconds);
  const { stdout: help } = await runs.run(['dafny', 'verify', '--help'], dir, { stdoutApart: true, quiet: true });
  if (!help.includes('--verification-time-limit')) return ['dafny', '/compile:0', `/timeLimit:${seconds}`];
  // Where the flag exists, a mere warning fails the run without it.
  const warnings = help.includes('--allow-warnings') ? ['--allow-warnings'] : [];
  return ['dafny', 'verify', ...warnings, '--verification-time-limit', String(seconds)];
}

/** Asks Dafny whether the targets' preconditions can hold at all. */
async function vacuousContracts(file: ProofFile, command: string[], { plan, runs, dir }: ProofJob): Promise<Finding[]> {
  const claims = claimsOf(plan);
  const about = plan.targets.flatMap((target) => claimsAbout(target, claims, plan));
  const falsified = withFalseAsserted(file, about.map(({ declaration }) => declaration).filter(hasPrecondition));
  if (falsified.assertions.size === 0) return [];

  // Beside the original, so that its includes are found.
  const copy = `${folderOf(file.path)}alembic-${crypto.randomUUID()}.dfy`;
  await writeFile(join(dir, copy), falsified.text);
  const run = await runs.run([...command, `./${copy}`], dir, { quiet: true }).finally(() => rm(join(dir, copy)));
  return contradictions(file, falsified, expectReport(run, readDafnyOutput(run.output)));
}
