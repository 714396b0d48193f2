import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import * as z from 'zod';
import type { FrozenFile } from '../../../core/base/primitives.js';
import type { DagTask } from '../../../core/formats/dag/task.js';
import { EXECUTION_FOLDERS } from '../../../core/lifecycle/trials/select.js';
import type { TaskDefinition } from '../../../core/schema/values/task-definition.js';
import type { SmallBlobs } from '../../store/journal/blobs.js';
import { readNote } from '../../system/files.js';
import { projectPath, readUserBytes, readUserFile } from '../../system/user-file.js';

/** DARE writes a DAG before its specs, so a missing one is a warning. */
export const MISSING_SPEC = 'This file did not exist when the task was declared. Read it if it exists now.';

const DareArtifact = z.object({ specGlob: z.string() });

const namesIn = (folder: string): string[] =>
  statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(folder) : [];

export async function freezeFolder(folder: string, blobs: SmallBlobs): Promise<FrozenFile[]> {
  const files: FrozenFile[] = [];
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort()) {
    const path = join(folder, name);
    if (statSync(path).isFile())
      files.push({ path: projectPath(folder, path), blob: await blobs.put(readUserBytes(path, 'held-out test')) });
  }
  return files;
}

/** Makes the function that adds to a task what lies in other files: its spec, its tests and its held-out tests. */
export function taskFreezer(root: string, dagPath: string, heldOutDir: string | undefined, blobs: SmallBlobs) {
  const artifacts = new Set(namesIn(join(root, '.dare/verification')));
  const heldOut = new Set(heldOutDir ? namesIn(heldOutDir) : []);
  const conventional = EXECUTION_FOLDERS.flatMap((folder) =>
    namesIn(join(root, folder)).map((name) => `${folder}/${name}`),
  ).filter((path) => path.includes('.tests.'));

  async function freezeSpec(typed: string): Promise<{ spec: FrozenFile; isMissing: boolean }> {
    // Most DARE projects write it from the DAG's folder, and some from the root.
    const places = [dirname(dagPath), root].map((folder) => resolve(folder, typed.replaceAll('\\', '/')));
    const found = places.find(existsSync);
    const blob = await blobs.put(found ? readUserFile(found, 'spec file') : MISSING_SPEC);
    return { spec: { path: projectPath(root, found ?? places[0] ?? typed), blob }, isMissing: !found };
  }

  function testsOf(id: string): string[] | undefined {
    const artifact = artifacts.has(`${id}.json`)
      ? DareArtifact.safeParse(readNote(join(root, `.dare/verification/${id}.json`))).data
      : undefined;
    const files = conventional.filter((path) => path.includes(`/${id}.tests.`));
    return artifact ? [artifact.specGlob] : files.length > 0 ? files : undefined;
  }

  return async ({ definition, specFile }: DagTask): Promise<{ definition: TaskDefinition; lacksSpec: boolean }> => {
    const { id, tests = testsOf(id) } = definition;
    const frozen = specFile === undefined ? undefined : await freezeSpec(specFile);
    const hidden = heldOutDir && heldOut.has(id) ? await freezeFolder(join(heldOutDir, id), blobs) : undefined;
    return {
      definition: { ...definition, tests, spec: frozen?.spec, heldOut: hidden },
      lacksSpec: frozen?.isMissing ?? false,
    };
  };
}
