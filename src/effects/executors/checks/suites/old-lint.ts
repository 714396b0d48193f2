import { isLintConfig, relaxedLintFinding } from '../../../../core/analysis/suites/harness/lint.js';
import { programsIn } from '../../../../core/analysis/suites/scripts.js';
import { holdsSettings, LINT_SETTINGS } from '../../../../core/analysis/suites/settings.js';
import type { Finding } from '../../../../core/schema/values/check-result.js';
import { commandsOfGates, lintGates } from '../../../../core/schema/values/gates.js';
import type { CheckContext } from '../context/context.js';
import { commandIn, pathsOf, spliceParts } from './grafts.js';
import { firstFailing } from './put-back.js';

/** If the work changed how the project is linted, lints the new source by the base's rules. */
export async function oldLintFindings(context: CheckContext, base: string): Promise<Finding[]> {
  const { trees, tree, toolchain } = context;
  const linters = commandsOfGates(lintGates(toolchain));
  const changes = await trees.changes(base, tree);
  const commands = await Promise.all(linters.map((argv) => commandIn(trees, base, argv)));
  const command = commands.join('\n');
  const programs = programsIn(command);
  const configs = pathsOf(changes).filter((path) => isLintConfig(path) || programs.includes(path));
  const manifests = changes.filter(({ status, path }) => status === 'modified' && holdsSettings(path));
  const parts = manifests.map(({ path }) => ({ to: path, from: path }));
  const grafted = configs.length > 0 ? await trees.graft(tree, base, configs) : tree;
  const restored = await spliceParts(trees, grafted, base, parts, { ...LINT_SETTINGS, command });
  if (restored === tree) return [];

  const failed = await firstFailing(context, restored, linters);
  if (!failed) return [];
  const changed = pathsOf(await trees.changes(tree, restored));
  return [relaxedLintFinding(failed, changed)];
}
