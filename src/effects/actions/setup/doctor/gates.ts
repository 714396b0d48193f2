import { lackOf } from '../../../../core/analysis/commands/needs.js';
import { useOf } from '../../../../core/analysis/commands/tools.js';
import { openUnfolder } from '../../../../core/analysis/commands/unfold.js';
import { oneLine, showCommand } from '../../../../core/base/text.js';
import type { Configured } from '../../../../core/formats/config.js';
import { type Gate, gatesOf } from '../../../../core/schema/values/gates.js';
import type { CheckContext } from '../../../executors/checks/context/context.js';
import { SetupFailed } from '../../../store/workspaces/setup-failed.js';
import { Refused } from '../../../system/refused.js';
import { projectFacts } from '../../start/config.js';
import { tryCommand, withFreshCopy } from '../fresh-copy.js';
import type { Survey } from '../survey.js';
import { type Diagnosis, healthy, lacking } from './diagnosis.js';

const SHOWN_LINES = 15;
const INSTALL = 'install it, or have "setup" in the config do so';

const withEnd = (first: string, output = ''): string =>
  [first, ...output.trimEnd().split('\n').slice(-SHOWN_LINES)].join('\n').trimEnd();

function allGates({ settings: { verification }, toolchain }: Configured): Gate[] {
  const { type } = toolchain;
  const isTyped = type && verification.enabled && verification.typeCheck.enabled;
  return [...gatesOf(toolchain), ...(isTyped ? [{ name: 'type', argv: type }] : [])];
}

async function findGate({ project }: Survey, copy: CheckContext, { name, argv }: Gate): Promise<Diagnosis> {
  const facts = projectFacts({ root: copy.dir, env: project.env });
  const succeeds = async (probe: string[]): Promise<boolean> =>
    (await copy.processes.run({ argv: probe, cwd: copy.dir, timeoutSeconds: copy.timeoutSeconds })).code === 0;
  const otherwise = 'or name another command in the config';
  const lack = await lackOf(argv, facts, succeeds);
  if (lack) return lacking(name, true, `${lack} in a fresh copy of HEAD`, `${INSTALL}, ${otherwise}`);
  const shown = oneLine(showCommand(argv));
  const uses = [useOf(argv), ...openUnfolder(facts).usesOf(showCommand(argv))];
  if (!uses.some(({ harm }) => harm === 'rewrites files')) return healthy(name, shown);
  const detail = `${shown} fixes files, and no work is DONE while it has any to fix`;
  return { name, status: 'warning', detail, fix: `have it only report, ${otherwise}` };
}

async function runGate(copy: CheckContext, { name, argv }: Gate): Promise<Diagnosis> {
  const { is, why, output } = await tryCommand(copy, argv);
  const detail = withEnd(`${oneLine(showCommand(argv))} ${why}`, output);
  if (is === 'passes') return healthy(name, detail);
  const fixes = {
    fails: 'mend it, unless that is the work of your tasks. A file that git ignores must be in .worktreeinclude',
    'cannot-run': INSTALL,
    rewrites: 'commit what it writes, or name a command that only reports',
    'too-slow': 'raise "gateTimeoutSeconds" in the config',
  };
  // Tests are often written before the code.
  return { name, status: name === 'test' && is === 'fails' ? 'warning' : 'problem', detail, fix: fixes[is] };
}

/** Sets up a copy as a run would, and looks there for what each gate needs. With `run`, it also runs them. */
export async function diagnoseGates(survey: Survey, configured: Configured, run: boolean): Promise<Diagnosis[]> {
  try {
    return await withFreshCopy(survey, configured, async (copy) => {
      const diagnoses: Diagnosis[] = [];
      for (const gate of allGates(configured)) {
        const found = await findGate(survey, copy, gate);
        diagnoses.push(run && found.status !== 'problem' ? await runGate(copy, gate) : found);
      }
      return diagnoses;
    });
  } catch (error) {
    if (error instanceof SetupFailed) {
      const fix = 'make it work in a fresh clone, or change "setup" in the config';
      return [lacking('setup', true, withEnd(error.result.summary, error.result.output), fix)];
    }
    if (!(error instanceof Refused)) throw error;
    return [{ name: 'gates', status: 'warning', detail: `not tried: ${error.message}`, fix: error.refusal.hint }];
  }
}
