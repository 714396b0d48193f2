import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { ProofFile } from '../../../../core/analysis/formal/declaration.js';
import { readLeanErrors, readLeanTheorems } from '../../../../core/analysis/formal/formats/lean.js';
import {
  foldersAbove,
  leanImports,
  leanModulePaths,
  withIncludes,
} from '../../../../core/analysis/formal/proof-files.js';
import { type ProverRun, proofError } from '../../../../core/analysis/formal/report.js';
import { expectExit, expectReport, probe, type ToolRun } from '../context/tool-runs.js';
import { AXIOM_CHECK } from './lean-axioms.js';
import type { ProofRequest, Prover } from './prover.js';

const SUBJECT = 'AlembicSubject';
const LAKEFILES = ['lakefile.lean', 'lakefile.toml'];
const BUILT_IN = /^(?:Init|Std|Lean|Lake)(?:\.|$)/;

export const lean: Prover = {
  isAvailable: async (dir, processes) => (await probe(['lean', '--version'], dir, processes)).code === 0,

  async prove(file, request) {
    const { dir, runs, settings } = request;
    const lakeRoot = foldersAbove(file.path).find((at) => LAKEFILES.some((name) => existsSync(join(dir, at, name))));
    const cwd = join(dir, lakeRoot ?? '');
    const compiled = runs.freshPath('lean');
    const command = lakeRoot === undefined ? ['lean'] : ['lake', 'env', 'lean'];
    const runLean = (...args: string[]): Promise<ToolRun> =>
      runs.run([...command, ...args], cwd, { env: { LEAN_PATH: compiled }, stdoutApart: true });

    const imported = leanImports(file.text).filter((module) => !BUILT_IN.test(module));
    if (lakeRoot !== undefined && imported.length > 0) {
      const build = await runs.run(['lake', 'build', ...imported.map((module) => `+${module}`)], cwd);
      if (build.code !== 0) return failed(file, build, [proofError('what it imports does not build', file.path)]);
    }
    const modules = lakeRoot === undefined ? looseImports(file, request) : [];
    for (const [path, module] of [...modules, [file.path, SUBJECT] as const]) {
      const output = join(compiled, `${module.replaceAll('.', '/')}.olean`);
      await mkdir(dirname(output), { recursive: true });
      const run = await runLean('--json', '-o', output, join(dir, path));
      const errors = readLeanErrors(path, run.stdout);
      if (errors.length > 0) return failed(file, run, errors);
      expectExit(run);
    }

    const check = runs.freshPath('Check.lean');
    await writeFile(check, AXIOM_CHECK);
    const run = expectExit(await runLean('--run', check, SUBJECT));
    const report = expectReport(run, readLeanTheorems(file, run.stdout, settings.allowedAxioms));
    return { ...report, file: file.path, exitCode: 0 };
  },
};

/** Without Lake, the project's files that this one imports are compiled here: each path and module, in order. */
function looseImports(file: ProofFile, { plan }: ProofRequest): (readonly [string, string])[] {
  const paths = withIncludes('lean', [file.path], plan.tree);
  const modules = new Map(
    paths.flatMap((path) =>
      leanImports(plan.tree.get(path) ?? '').map((module) => {
        const source = leanModulePaths(path, module).find((candidate) => plan.tree.has(candidate));
        return [source, module] as const;
      }),
    ),
  );
  return paths.flatMap((path) => {
    const module = modules.get(path);
    return module ? [[path, module] as const] : [];
  });
}

function failed({ path }: ProofFile, { code }: ToolRun, errors: ProverRun['errors']): ProverRun {
  return { file: path, exitCode: code, verified: 0, errors, trusted: [] };
}
