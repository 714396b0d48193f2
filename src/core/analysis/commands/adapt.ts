// Adapts a step from CI or a script, so that it finds its tool when it runs alone.
import { showCommand } from '../../base/text.js';
import { type ProjectFacts, packageManager, pythonProgram } from '../../formats/stacks/stacks.js';
import { commandsIn, stepsOf } from './shell.js';
import type { Use } from './tools.js';
import type { Unfolder } from './unfold.js';

/** Yarn's Plug'n'Play puts no tool on the PATH. */
function isPlugAndPlay(facts: ProjectFacts): boolean {
  const settings = facts.readFile?.('.yarnrc.yml');
  return settings !== undefined && !/^nodeLinker: *["']?(?:node-modules|pnpm)/m.test(settings);
}

function pythonStep(step: string, { name, words }: Use, facts: ProjectFacts): string {
  const [program = ''] = step.split(' ');
  const isManaged = /^(?:uvx?|poetry|pipenv|pipx|hatch)$/.test(program);
  if (isManaged && facts.hasProgram(program)) return step;
  const direct = isManaged ? `${name === 'unittest' ? 'python -m ' : ''}${showCommand(words)}` : step;
  const usesPoetry = facts.hasFile('poetry.lock') && facts.hasProgram('poetry');
  const line = usesPoetry ? `poetry run ${direct}` : direct.replace(/^python(?= )/, pythonProgram(facts));
  // With `fix = true` in its settings, ruff would fix its copy of the files and pass.
  const fixes = ['pyproject.toml', 'ruff.toml', '.ruff.toml'].some((file) =>
    /^fix *= *true/m.test(facts.readFile?.(file) ?? ''),
  );
  return fixes && /^ruff(?: check)?$/.test(name ?? '') ? `${line} --no-fix` : line;
}

function adaptStep(step: string, unfolder: Unfolder, facts: ProjectFacts): string {
  const [words = []] = commandsIn(step);
  if (words[0] === 'nr') return step.replace('nr', `${packageManager(facts)} run`);
  const [use, ...more] = unfolder.usesOf(step);
  if (!use || more.length > 0 || unfolder.isRunner(words) || /^(?:\w+=|\S*\/)/.test(step)) return step;
  if (use.language === 'python') return pythonStep(step, use, facts);
  if (use.language !== 'node' || !isPlugAndPlay(facts)) return step;
  return `yarn ${words[0] === 'node' ? '' : 'run '}${step}`;
}

export function adaptLine(line: string, unfolder: Unfolder, facts: ProjectFacts): string {
  return stepsOf(line)
    .map((step) => adaptStep(step, unfolder, facts))
    .join(' && ');
}
