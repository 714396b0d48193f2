import { join } from 'node:path';
import {
  droppedImports,
  dropsRequirement,
  Installed,
  lostModules,
} from '../../../../core/analysis/requirements/dropped.js';
import { isManifest, type Requirement, requirementsIn } from '../../../../core/analysis/requirements/manifests.js';
import { groupBy } from '../../../../core/base/group-by.js';
import { parseJson } from '../../../../core/base/json.js';
import { folderOf } from '../../../../core/base/paths.js';
import type { Finding } from '../../../../core/schema/values/check-result.js';
import { readIfPresent } from '../../../system/files.js';
import type { CheckContext } from '../context/context.js';

/** With `-B`, and without the project's folder on the path, it writes nothing and runs none of the project's code. */
const LIST_INSTALLED = `
import os, sys
sys.path = [path for path in sys.path if path and not (path + "/").startswith(os.getcwd() + "/")] + [path for path in sys.path if path.endswith("-packages")]
import json, re
from importlib import metadata
def describe(package):
    files = [file.parts[0] for file in package.files or [] if file.suffix in (".py", ".so", ".pyd")]
    modules = (package.read_text("top_level.txt") or "").split() or [file.split(".")[0] for file in files]
    needs = [(re.match(r"[\\w.-]*", need).group(), "extra" in need.partition(";")[2]) for need in package.requires or []]
    return {"name": package.metadata["Name"] or "", "modules": sorted(set(modules) - {""}),
            "needs": [name for name, extra in needs if not extra], "mayNeed": [name for name, extra in needs if extra]}
print(json.dumps([describe(package) for package in metadata.distributions()]))`;

async function installedPackages({ processes, dir, tempDir, timeoutSeconds }: CheckContext): Promise<Installed> {
  const stdoutFile = join(tempDir, 'installed.json');
  for (const python of ['python', 'python3']) {
    const { code } = await processes.run({
      argv: [python, '-B', '-c', LIST_INSTALLED],
      cwd: dir,
      stdoutFile,
      timeoutSeconds,
    });
    if (code === 0) return parseJson(Installed, readIfPresent(stdoutFile)?.trim().split('\n').at(-1) ?? '') ?? [];
  }
  return [];
}

/** Finds Python code that still imports a package which the change no longer requires. */
export async function droppedRequirementFindings(context: CheckContext, base: string): Promise<Finding[]> {
  const { trees, tree, sources } = context;
  if (!(await trees.changes(base, tree)).some(({ oldPath }) => isManifest(oldPath))) return [];
  const declaredIn = async (side: string): Promise<Requirement[]> =>
    requirementsIn(await trees.readMany(side, (await trees.list(side)).filter(isManifest)));
  const declared = { before: await declaredIn(base), after: await declaredIn(tree) };
  if (!dropsRequirement(declared)) return [];

  const installed = await installedPackages(context);
  const paths = await trees.list(tree);
  const findings: Finding[] = [];
  for (const [folder, files] of groupBy(
    paths.filter((path) => path.endsWith('.py')),
    folderOf,
  )) {
    const lost = lostModules(declared, installed, folder);
    if (lost.size === 0) continue;
    const texts = [...(await trees.readMany(tree, files))];
    const naming = texts.filter(([, text]) => [...lost.keys()].some((module) => text.includes(module)));
    for (const file of await sources.parse(new Map(naming))) findings.push(...droppedImports(file, lost, paths));
  }
  return findings;
}
