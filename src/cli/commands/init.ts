import { relative } from 'node:path';
import { Option } from 'commander';
import { PRESETS } from '../../core/schema/values/agent-profile.js';
import type { Choices } from '../../effects/actions/setup/first-config.js';
import { initProject } from '../../effects/actions/setup/init.js';
import { withSurvey } from '../../effects/actions/setup/survey.js';
import { configPathOf } from '../../effects/store/project/project.js';
import { type Cli, type Define, examples } from '../context/cli.js';

const NEXT_STEPS = [
  'alembic doctor',
  'write your tasks into the DAG and commit, then: alembic run   (or, from your editor: alembic execute --next)',
];

async function init(cli: Cli, choices: Choices): Promise<void> {
  const { project } = cli;
  const ownConfig = configPathOf(project.root);
  if (ownConfig && (choices.stack || choices.agent)) cli.warn(`${ownConfig} exists, so the flags change nothing`);
  const done = await withSurvey(project, cli.signal, (survey) => initProject(survey, choices, cli.say));
  const shown = (name: string): string => relative(project.cwd, `${project.root}/${name}`);
  cli.print({ root: project.root, ...done }, () =>
    [
      ...done.created.map((name) => `created ${shown(name)}`),
      ...done.kept.map((name) => `kept    ${shown(name)}`),
      ...done.notes,
      ...NEXT_STEPS.map((step) => `next: ${step}`),
    ].join('\n'),
  );
}

export const define: Define = (command, cli) => {
  command
    .description(
      "find and try the project's commands, then write a config, a starter DAG and a skill for your editor's agent; nothing is overwritten",
    )
    .option('--stack <name>', "instead of the one that the project's files suggest")
    .addOption(new Option('--agent <name>', 'instead of the first that is installed').choices(PRESETS))
    .addHelpText('after', examples('alembic init', 'alembic init --stack python --agent codex'))
    .action((choices: Choices) => init(cli, choices));
};
