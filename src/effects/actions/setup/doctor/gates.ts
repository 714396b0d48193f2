import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { Argv } from '../../../../core/base/primitives.js';
import { redact, withoutSecrets } from '../../../../core/base/secrets/secrets.js';
import { showCommand } from '../../../../core/base/text.js';
import type { Configured } from '../../../../core/formats/config.js';
import { LOCK_FILES, setupCommand } from '../../../../core/formats/stacks/setup.js';
import { gatesOf as allGates } from '../../../../core/schema/values/gates.js';
import { readEnd } from '../../../system/files.js';
import { projectFacts } from '../../start/config.js';
import type { Survey } from '../survey.js';
import { type Diagnosis, healthy, lacking } from './diagnosis.js';

const READ_BYTES = 64 * 1024;
const SHOWN_LINES = 15;
const FIXES_FILES = /\s--(?:fix|write)(?:\s|$)/;

type Gate = readonly [name: string, argv: Argv];

function gatesOf({ settings: { verification }, toolchain }: Configured): Gate[] {
  const { type } = toolchain;
  const typed: Gate[] = type && verification.enabled && verification.typeCheck.enabled ? [['type', type]] : [];
  return [...allGates(toolchain).map(({ name, argv }): Gate => [name, argv]), ...typed];
}

/** The script of package.json that the command needs. */
function scriptOf([program = '', first, second, ...rest]: Argv): string | undefined {
  if (!['npm', 'pnpm', 'yarn', 'bun'].includes(program) || rest.includes('--if-present')) return undefined;
  if (first === 'run') return second;
  return first === 'test' && program !== 'bun' ? first : undefined;
}

function findGate(survey: Survey, [name, argv]: Gate): Diagnosis {
  const [program = ''] = argv;
  const otherwise = `or name another command as "${name === 'setup' ? name : `gates.${name}`}" in the config`;
  if (!survey.locate(program)) return lacking(name, true, `${program} was not found`, `install it, ${otherwise}`);
  const script = scriptOf(argv);
  const line = script === undefined ? showCommand(argv) : projectFacts(survey.project).packageJson.scripts?.[script];
  if (line === undefined) return lacking(name, true, `package.json has no "${script}" script`, `add one, ${otherwise}`);
  if (name !== 'lint' || !FIXES_FILES.test(line)) return healthy(name, showCommand(argv));
  const detail = `${showCommand(argv)} fixes files, and no work is DONE while it has any to fix`;
  return { name, status: 'warning', detail, fix: `have it only report, ${otherwise}` };
}

async function runGate(survey: Survey, { settings }: Configured, [name, argv]: Gate): Promise<Diagnosis> {
  const { root, env, author } = survey.project;
  const processes = survey.processes(withoutSecrets(env, settings.passEnv));
  const exit = await processes.run({ argv, cwd: root, timeoutSeconds: settings.gateTimeoutSeconds });
  if (exit.code === 0) return healthy(name, `${showCommand(argv)} passes`);
  const output = redact(stripVTControlCharacters(await readEnd(exit.logFile, READ_BYTES)), author.secrets);
  const ending = `${showCommand(argv)} ${exit.timedOut ? 'timed out' : `exits with ${exit.code}`}`;
  return {
    name,
    // Failing tests are only a warning, since tests are often written before the code.
    status: name === 'test' && !exit.timedOut ? 'warning' : 'problem',
    detail: [ending, ...output.trimEnd().split('\n').slice(-SHOWN_LINES)].join('\n').trimEnd(),
    fix: 'no task lands while it fails: mend it, unless that is the work of your tasks',
  };
}

/** Finds each gate's program, and with `run` also runs it in the checkout. */
export async function diagnoseGates(survey: Survey, configured: Configured, run: boolean): Promise<Diagnosis[]> {
  const lockFiles = LOCK_FILES.filter((name) => existsSync(join(survey.project.root, name)));
  const setup = setupCommand(configured.toolchain, lockFiles);
  const diagnoses = setup ? [findGate(survey, ['setup', setup])] : [];
  for (const gate of gatesOf(configured)) {
    const found = findGate(survey, gate);
    diagnoses.push(run && found.status !== 'problem' ? await runGate(survey, configured, gate) : found);
  }
  return diagnoses;
}
