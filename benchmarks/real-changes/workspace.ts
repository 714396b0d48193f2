import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { createWorkspace, type Workspace } from '../shared/workspace.js';
import type { Case } from './cases.js';
import type { Clones } from './clones.js';

/** A new folder with the files of the case's parent commit. */
export async function openWorkspace(clones: Clones, entry: Case): Promise<Workspace> {
  const workspace = createWorkspace();
  await clones.writeParent(entry, workspace.project);
  // Projects install nothing. They, and their worktrees in the cache, find packages in a parent folder.
  if (clones.packages) symlinkSync(clones.packages, join(workspace.root, 'node_modules'));
  return workspace;
}
