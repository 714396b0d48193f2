import { cpSync, existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { type FixtureResult, scoreFixture } from '../../../core/analysis/bench-score.js';
import { isPerTest, type TestResult } from '../../../core/analysis/suites/report.js';
import { type Environment, withoutSecrets } from '../../../core/base/secrets/secrets.js';
import { withGitLineEnds, withoutRepoPrefix } from '../../../core/formats/bench.js';
import { resolveToolchain } from '../../../core/formats/stacks/resolve.js';
import { LOCK_FILES, setupCommand } from '../../../core/formats/stacks/setup.js';
import { DEFAULT_SETTINGS } from '../../../core/schema/values/settings.js';
import type { Toolchain } from '../../../core/schema/values/toolchain.js';
import { runSuite, type SuiteTools } from '../../executors/checks/suites/run-suite.js';
import { buildForTests } from '../../executors/checks/suites/suite-on.js';
import { openBlobs } from '../../store/journal/blobs.js';
import { childEnvironment } from '../../system/child-environment.js';
import { withTempFolder } from '../../system/files.js';
import { initRepo, splitNul } from '../../system/git/repo.js';
import { joinPaths, withProjectTools } from '../../system/process/environment.js';
import { likelyImportRoot } from '../../system/process/isolation/python.js';
import { openProcesses } from '../../system/process/spawn.js';
import { unlessRefused } from '../../system/refused.js';
import { projectFacts } from '../start/config.js';
import type { Fixture } from './load.js';

export interface BenchPlace {
  /** Where `bench` was called. A fixture with no lock file borrows the tools installed here. */
  readonly root: string;
  readonly env: Environment;
  readonly signal: AbortSignal;
}

/** Patches a copy of the fixture's project, runs its tests and scores them. */
export async function runFixture(fixture: Fixture, place: BenchPlace): Promise<FixtureResult> {
  const startedAt = performance.now();
  const { tests = [], error } = await withTempFolder((tempDir) => testPatched(fixture, place, tempDir));
  const durationMs = Math.round(performance.now() - startedAt);
  return { id: fixture.id, stack: fixture.stack, ...scoreFixture(fixture, tests), durationMs, error };
}

async function testPatched(
  fixture: Fixture,
  place: BenchPlace,
  tempDir: string,
): Promise<{ tests?: TestResult[]; error?: string }> {
  const dir = join(tempDir, 'repo');
  cpSync(fixture.repo, dir, { recursive: true, verbatimSymlinks: true });
  const repo = await initRepo(dir, '');
  if (fixture.patch.trim() !== '') {
    const input = withoutRepoPrefix(withGitLineEnds(fixture.patch));
    const { code } = await repo.gitRaw(['apply', '--recount', '--ignore-whitespace'], { input, accept: [1, 128] });
    if (code !== 0) return { error: 'patch.diff does not apply' };
  }
  const files = splitNul(await repo.git(['ls-files', '-z', '--others', '--exclude=node_modules', '--exclude=vendor']));
  const borrowed = join(place.root, 'node_modules');
  if (existsSync(borrowed)) symlinkSync(borrowed, join(tempDir, 'node_modules'));

  const tools = toolsFor(toolchainFor(fixture.stack, dir, place.env), place, tempDir);
  const lockFiles = LOCK_FILES.filter((name) => files.includes(name));
  const setup = setupCommand(tools.toolchain, lockFiles);
  const installed =
    setup && (await tools.processes.run({ argv: setup, cwd: dir, timeoutSeconds: tools.timeoutSeconds }));
  if (installed && installed.code !== 0) return { error: `set-up exited with code ${installed.code}` };
  await buildForTests(tools, dir);

  const { gate, report } = await runSuite(tools, { dir, files });
  if (gate.status === 'errored') return { error: gate.summary };
  if (!isPerTest(report)) return { error: `the test command gave no per-test results (exit code ${report.exitCode})` };
  return { tests: report.tests, error: report.stopped };
}

/** DARE runs vitest for every Node stack, so its fixtures need have no test script. */
function toolchainFor(stack: string, dir: string, env: Environment): Toolchain {
  const facts = projectFacts({ root: dir, env });
  const toolchain = unlessRefused(resolveToolchain({ stack }, facts));
  if (toolchain.language !== 'node') return toolchain;
  const plain = unlessRefused(resolveToolchain({ stack: 'node' }, facts));
  return facts.packageJson.scripts?.test ? plain : { ...plain, test: ['vitest', 'run', '--globals'] };
}

function toolsFor(toolchain: Toolchain, { root, env, signal }: BenchPlace, tempDir: string): SuiteTools {
  const withBorrowed = withProjectTools(childEnvironment(withoutSecrets(env, [])), tempDir, root);
  const environmentFor = (cwd: string): Environment => ({
    ...withProjectTools(withBorrowed, cwd, root),
    // A fixture is never installed.
    ...(toolchain.language === 'python' && { PYTHONPATH: joinPaths([likelyImportRoot(cwd), cwd, env.PYTHONPATH]) }),
  });
  return {
    toolchain,
    timeoutSeconds: DEFAULT_SETTINGS.gateTimeoutSeconds,
    processes: openProcesses({ tag: `bench-${crypto.randomUUID()}`, tempDir, signal, environmentFor }),
    blobs: openBlobs(join(tempDir, 'blobs')),
    tempDir,
  };
}
