import type { Reporter } from '@stryker-mutator/api/report';
import { InProcessRunner } from './runner.js';
import { select } from './selection.js';
import type { Settings } from './settings.js';

function plugin(kind: string, name: string, create: (settings: Settings) => object) {
  const factory = (options: { inProcess: Settings }) => create(options.inProcess);
  return { kind, name, factory: Object.assign(factory, { inject: ['options'] }) };
}

export const strykerPlugins = [
  plugin('TestRunner', 'in-process', (settings) => new InProcessRunner(settings)),
  // Stryker cannot sample, but it shows its plan to reporters before it follows it.
  plugin(
    'Reporter',
    'selection',
    (settings): Reporter => ({ onMutationTestingPlanReady: ({ mutantPlans }) => select(mutantPlans, settings) }),
  ),
];
