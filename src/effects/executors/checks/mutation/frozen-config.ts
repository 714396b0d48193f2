import { mutmutSection, SHARED_CONFIGS } from '../../../../core/analysis/mutation/python-config.js';
import { configFindings } from '../../../../core/analysis/mutation/switches.js';
import { MUTATION_TOOLS, type MutationToolName } from '../../../../core/analysis/mutation/tools.js';
import type { Finding } from '../../../../core/schema/values/check-result.js';
import type { CheckContext } from '../context/context.js';

/** The subject with the base's version of the tool's config files, so that a change cannot alter how it is mutated. */
export async function frozenConfig(
  tool: MutationToolName,
  base: string,
  { trees, tree }: CheckContext,
): Promise<{ tree: string; findings: Finding[] }> {
  const paths = new Set([...(await trees.list(base)), ...(await trees.list(tree))]);
  const own = [...paths].filter((path) => MUTATION_TOOLS[tool].configFiles.test(path));
  const shared = tool === 'mutmut' ? SHARED_CONFIGS : [];
  const older = await trees.readMany(base, [...own, ...shared]);
  const newer = await trees.readMany(tree, [...own, ...shared]);
  const findings = [
    ...own.flatMap((file) => configFindings(tool, file, older.get(file) ?? '', newer.get(file) ?? '')),
    ...shared.flatMap((file) =>
      configFindings(tool, file, mutmutSection(file, older.get(file)), mutmutSection(file, newer.get(file))),
    ),
  ];
  return { tree: own.length > 0 ? await trees.graft(tree, base, own) : tree, findings };
}
