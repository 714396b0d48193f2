import { BACKENDS } from '../../../../core/analysis/formal/backends.js';
import { installCommand, MUTATION_TOOLS, mutationToolFor } from '../../../../core/analysis/mutation/tools.js';
import type { Configured } from '../../../../core/formats/config.js';
import { PROVERS } from '../../../executors/checks/formal/provers.js';
import { MUTATORS } from '../../../executors/checks/mutation/mutators.js';
import { requireSandbox } from '../../../system/process/sandbox.js';
import { projectFacts } from '../../start/config.js';
import type { Survey } from '../survey.js';
import { type Diagnosis, healthy, lacking, refusedAs } from './diagnosis.js';

const stateOf = (tool: string, isOn: boolean): string => `${tool}${isOn ? '' : ' is there, but off in the config'}`;

async function diagnoseMutation(survey: Survey, { settings, toolchain }: Configured): Promise<Diagnosis[]> {
  const { enabled, mutation } = settings.verification;
  const tool = mutationToolFor(toolchain.language, mutation);
  if (!tool) return [];
  const { title } = MUTATION_TOOLS[tool];
  const installHint = installCommand(tool, projectFacts(survey.project));
  const isOn = enabled === true && mutation.enabled;
  if (await MUTATORS[tool].isAvailable(survey.project.root, survey.processes()))
    return [healthy('mutation', stateOf(title, isOn))];
  const otherwise = isOn ? ', or set verification.mutation.enabled to false' : '';
  return [lacking('mutation', isOn, `${title} is not installed`, `\`${installHint}\`${otherwise}`)];
}

async function diagnoseProver(survey: Survey, { settings }: Configured): Promise<Diagnosis> {
  const { enabled, backend } = settings.verification.formal;
  const { title, installHint } = BACKENDS[backend];
  return (await PROVERS[backend].isAvailable(survey.project.root, survey.processes()))
    ? healthy('formal', stateOf(title, enabled))
    : lacking('formal', enabled, `${title} is not installed`, installHint);
}

async function diagnoseSandbox({ settings: { sandbox } }: Configured): Promise<Diagnosis> {
  try {
    await requireSandbox();
    return healthy('sandbox', stateOf('bubblewrap', sandbox.enabled));
  } catch (error) {
    if (sandbox.enabled) return refusedAs('sandbox', error);
    return lacking('sandbox', false, 'bubblewrap does not work here', 'on Linux, install the bubblewrap package');
  }
}

export async function diagnoseTools(survey: Survey, configured: Configured): Promise<Diagnosis[]> {
  const tools = [diagnoseMutation(survey, configured), diagnoseProver(survey, configured), diagnoseSandbox(configured)];
  return (await Promise.all(tools)).flat();
}
