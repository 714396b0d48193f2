import type { CheckOf } from '../../schema/values/check-definition.js';
import type { FormalBackend } from '../../schema/values/settings.js';
import { BACKENDS } from './backends.js';
import type { ProofFile } from './declaration.js';
import { outline } from './outline.js';
import {
  earlierSpecsOf,
  isInSpecFolder,
  ownProofFiles,
  siblingKey,
  specFilesIn,
  type Texts,
  withIncludes,
} from './proof-files.js';
import { canBeTagged, declares, describeTarget, moduleTarget, type Target, tagsIn } from './targets.js';

export interface Change {
  readonly path: string;
  readonly oldPath: string;
  readonly addedLines: readonly number[];
}

export interface Snapshots {
  readonly base: Texts;
  readonly tree: Texts;
  readonly changes: readonly Change[];
}

export interface PlannedTarget extends Target {
  /** The files that may hold an obligation about it. Empty if it has no spec. */
  readonly proofFiles: readonly string[];
  /** Whether the change touches it or what it is proved from. */
  readonly touched: boolean;
}

export interface ProofPlan extends Snapshots {
  readonly backend: FormalBackend;
  readonly targets: readonly PlannedTarget[];
  /** Marked in the base, and no longer. */
  readonly unmarked: readonly Target[];
  /** The files to give to the prover. */
  readonly roots: readonly string[];
  /** Those and what they include. */
  readonly files: readonly ProofFile[];
  /** The same in the base: the frozen spec. */
  readonly frozen: readonly ProofFile[];
}

/** The paths that planning reads: what is changed or named, the prover's files, and the code beside changed ones. */
export function pathsToRead(paths: readonly string[], changes: readonly Change[], check: CheckOf<'formal'>): string[] {
  const isProvers = (path: string): boolean => path.endsWith(BACKENDS[check.settings.backend].extension);
  const changed = new Set(changes.flatMap(({ path, oldPath }) => [path, oldPath]));
  const besideChanged = new Set([...changed].filter(isProvers).map(siblingKey));
  const named = new Set(check.settings.modules.map((module) => moduleTarget(module).file));
  const mayBeTagged = (path: string): boolean => changed.has(path) || besideChanged.has(siblingKey(path));
  return paths.filter((path) => isProvers(path) || named.has(path) || (canBeTagged(path) && mayBeTagged(path)));
}

export function planProofs({ settings, specFolders }: CheckOf<'formal'>, snapshots: Snapshots): ProofPlan {
  const { backend } = settings;
  const { base, tree, changes } = snapshots;
  const changed = new Set(changes.flatMap(({ path, oldPath }) => [path, oldPath]));
  const provedFrom = (file: string, texts: Texts): string[] =>
    withIncludes(backend, ownProofFiles(backend, file, texts), texts);
  const isTouched = (file: string): boolean =>
    [file, ...provedFrom(file, tree), ...provedFrom(file, base)].some((path) => changed.has(path));
  const tagged = (texts: Texts): Target[] =>
    [...texts].flatMap(([file, text]) => tagsIn(file, text)).filter(({ file }) => isTouched(file));
  const oldPathOf = (file: string): string => changes.find(({ path }) => path === file)?.oldPath ?? file;

  const marked = distinct([...tagged(tree), ...settings.modules.map(moduleTarget)]);
  const beside = (file: string, texts: Texts): string[] => [
    ...ownProofFiles(backend, file, texts),
    ...specFilesIn(backend, specFolders, texts),
  ];
  const frozenRootsOf = ({ file, symbol }: Target): string[] => {
    const own = beside(oldPathOf(file), base);
    return own.length === 0 && symbol && base.has(oldPathOf(file)) ? earlierSpecsOf(backend, symbol, base) : own;
  };
  const rootsOf = (target: Target): string[] =>
    tree.has(target.file) ? [...beside(target.file, tree), ...frozenRootsOf(target).filter(isInSpecFolder)] : [];
  const targets = marked.map((target) => ({
    ...target,
    proofFiles: withIncludes(backend, rootsOf(target), tree),
    touched: isTouched(target.file),
  }));

  const roots = [...new Set(marked.flatMap(rootsOf))].filter((path) => tree.has(path));
  const paths = withIncludes(backend, roots, tree);
  const oldRoots = [...marked.flatMap(frozenRootsOf), ...paths.map(oldPathOf)];
  const outlines = (wanted: readonly string[], texts: Texts): ProofFile[] =>
    wanted.map((path) => outline(backend, path, texts.get(path) ?? ''));
  // Dafny does not verify the files that it includes.
  const changedIncludes = backend === 'dafny' ? paths.filter((path) => changed.has(path)) : [];
  return {
    ...snapshots,
    backend,
    targets,
    unmarked: tagged(base).filter((old) => !marked.some((now) => carriesMark(now, old, snapshots))),
    roots: [...new Set([...roots, ...changedIncludes])],
    files: outlines(paths, tree),
    frozen: outlines(withIncludes(backend, oldRoots, base), base),
  };
}

/** A mark may move with its code to another file, but not to different code of the same name. */
function carriesMark(now: Target, old: Target, { tree, changes }: Snapshots): boolean {
  const file = changes.find(({ oldPath }) => oldPath === old.file)?.path ?? old.file;
  if (now.file === file) return !now.symbol || !old.symbol || now.symbol === old.symbol;
  return old.symbol !== undefined && now.symbol === old.symbol && !declares(tree.get(file) ?? '', old.symbol);
}

function distinct(targets: readonly Target[]): Target[] {
  return [...new Map(targets.map((target) => [describeTarget(target), target])).values()];
}
