import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import * as z from 'zod';
import type { FrozenFile } from '../../../core/base/primitives.js';
import type { DagTask } from '../../../core/formats/dag/task.js';
import { EXECUTION_FOLDERS } from '../../../core/lifecycle/trials/select.js';
import type { TaskDefinition } from '../../../core/schema/values/task-definition.js';
import type { SmallBlobs } from '../../store/journal/blobs.js';
import { readJsonIfValid } from '../../system/files.js';
import { projectPath, readUserBytes, readUserFile } from '../../system/user-file.js';

/** DARE writes a DAG before its specs, so a missing one is a warning. */
export const MISSING_SPEC = 'This file did not exist when the task was declared. Read it if it exists now.';

const DareArtifact = z.object({ specGlob: z.string() });

interface FrozenSpecs {
  readonly spec?: FrozenFile;
  readonly missing: readonly string[];
}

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

/** Returns a function that freezes the files which a task refers to: its spec, its tests and its held-out tests. */
export function taskFreezer(root: string, dagPath: string, heldOutDir: string | undefined, blobs: SmallBlobs) {
  const artifacts = new Set(namesIn(join(root, '.dare/verification')));
  const heldOut = new Set(heldOutDir ? namesIn(heldOutDir) : []);
  const conventional = EXECUTION_FOLDERS.flatMap((folder) =>
    namesIn(join(root, folder)).map((name) => `${folder}/${name}`),
  ).filter((path) => path.includes('.tests.'));

  function readSpec(typed: string): { path: string; text?: string } {
    // Most DARE projects give the path from the DAG's folder, and some from the root.
    const places = [dirname(dagPath), root].map((folder) => resolve(folder, typed.replaceAll('\\', '/')));
    const found = places.find(existsSync);
    return { path: projectPath(root, found ?? places[0] ?? typed), text: found && readUserFile(found, 'spec file') };
  }

  /** Several files are joined into one text, under the name of the first. */
  async function freezeSpecs(typed: readonly string[]): Promise<FrozenSpecs> {
    const files = typed.map(readSpec);
    const texts = files.map(({ path, text = MISSING_SPEC }, place) => (place > 0 ? `(${path})\n\n${text}` : text));
    return {
      spec: files[0] && { path: files[0].path, blob: await blobs.put(texts.join('\n\n---\n\n')) },
      missing: typed.filter((_, place) => files[place]?.text === undefined),
    };
  }
  const frozenSpecs = new Map<string, FrozenSpecs>();

  function testsOf(id: string): string[] | undefined {
    const artifact = artifacts.has(`${id}.json`)
      ? DareArtifact.safeParse(readJsonIfValid(join(root, `.dare/verification/${id}.json`))).data
      : undefined;
    const files = conventional.filter((path) => path.includes(`/${id}.tests.`));
    return artifact ? [artifact.specGlob] : files.length > 0 ? files : undefined;
  }

  return async ({
    definition,
    specFiles,
  }: DagTask): Promise<{ definition: TaskDefinition; missing: readonly string[] }> => {
    const { id, tests = testsOf(id) } = definition;
    const key = specFiles.join('\0');
    const frozen = frozenSpecs.get(key) ?? (await freezeSpecs(specFiles));
    frozenSpecs.set(key, frozen);
    const hidden = heldOutDir && heldOut.has(id) ? await freezeFolder(join(heldOutDir, id), blobs) : undefined;
    return {
      definition: { ...definition, tests, spec: frozen.spec, heldOut: hidden },
      missing: frozen.missing,
    };
  };
}
