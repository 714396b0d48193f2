import type { PathTest } from '../../../../core/analysis/paths/owners.js';
import { isTestSide, roleOf } from '../../../../core/analysis/paths/paths.js';
import { withTestModules } from '../../../../core/analysis/suites/rust-modules.js';
import { expandCommand, programsIn, SCRIPT_FILES } from '../../../../core/analysis/suites/scripts.js';
import {
  holdsSettings,
  type SettingsOf,
  TEST_SETTINGS,
  withSettings,
} from '../../../../core/analysis/suites/settings.js';
import type { FileChange, Trees } from '../../../system/git/trees.js';
import { EMPTY_TREES } from '../../../system/git/trees.js';
import type { CheckContext } from '../context/context.js';

/** Vitest reads these too, and npm can be told what to run scripts with. */
export const ALSO_CONFIGURES_TESTS = /(?:^|\/)(?:vite\.config\.\w+|\.npmrc|\.cargo\/config(?:\.toml)?)$/;
/** A script that starts the tests, as opposed to the product itself run with a self-test flag. */
const RUNNER_SCRIPT = /\.(?:sh|bash)$|(?:^|\/)(?:scripts?|tools?|ci)\/|(?:^|[/._-])(?:tests?|check)[._-]/;
/** Without one of these a first task's tests could not even start. */
const PROJECT_FILE = /(?:^|\/)(?:package\.json|go\.mod|composer\.json|Makefile)$/;

export function withoutFiles(trees: Trees, tree: string, paths: readonly string[]): Promise<string> {
  return trees.graft(tree, EMPTY_TREES.find((id) => id.length === tree.length) ?? '', paths);
}

export const pathsOf = (changes: readonly FileChange[]): string[] => [
  ...new Set(changes.flatMap(({ path, oldPath }) => [oldPath, path])),
];

export async function commandIn(trees: Trees, tree: string, argv: readonly string[]): Promise<string> {
  return expandCommand(argv, await trees.readMany(tree, SCRIPT_FILES));
}

/** Builds a tree with the source of `older` and the subject's tests, fixtures and runner config. */
export async function newTestsOn(context: CheckContext, older: string, isOwn: PathTest): Promise<string> {
  const { trees, tree, toolchain } = context;
  const [changes, command] = await Promise.all([trees.changes(older, tree), commandIn(trees, tree, toolchain.test)]);
  const scripts = programsIn(command).filter((path) => RUNNER_SCRIPT.test(path));
  const isTests = (path: string): boolean =>
    isTestSide(path) ||
    scripts.includes(path) ||
    (isOwn(path) && (roleOf(path) !== 'source' || /\.tests\.\w+$/.test(path)));
  const firstFiles = changes.filter(({ status, path }) => status === 'added' && PROJECT_FILE.test(path));
  const paths = [...pathsOf(changes).filter(isTests), ...pathsOf(firstFiles)];
  const grafted = await trees.graft(older, tree, paths);
  const inBoth = changes.filter((change) => isInBoth(change) && !paths.includes(change.oldPath));
  const parts = inBoth.map(({ oldPath, path }) => ({ to: oldPath, from: path }));
  return spliceParts(trees, grafted, tree, parts, { ...TEST_SETTINGS, command });
}

/**
 * Builds a tree with the subject's source and the tests, fixtures and runner config of `older`, except those that the
 * task may rewrite.
 */
export async function oldTestsOn(
  context: CheckContext,
  older: string,
  mayRewrite: PathTest,
): Promise<{ tree: string; changesHarness: boolean }> {
  const { trees, tree, toolchain } = context;
  const [all, command] = await Promise.all([trees.changes(older, tree), commandIn(trees, older, toolchain.test)]);
  const changes = all.filter(({ oldPath }) => !mayRewrite(oldPath));
  const programs = programsIn(command);
  const isHarness = (path: string): boolean =>
    roleOf(path) === 'harness' || ALSO_CONFIGURES_TESTS.test(path) || programs.includes(path);
  // The source may read a new data file, and a rewritten test may need a new helper.
  const mayBeNeeded = ({ status, path }: FileChange): boolean => {
    if (status !== 'added') return false;
    if (roleOf(path) === 'fixture') return !/\.(?:snap|ambr)$/.test(path);
    return roleOf(path) === 'test' && all.some(({ oldPath }) => mayRewrite(oldPath));
  };
  const restored = changes.filter((change) => !mayBeNeeded(change));
  const paths = pathsOf(restored).filter((path) => isTestSide(path) || isHarness(path));
  const grafted = await trees.graft(tree, older, paths);
  const inBoth = changes.filter((change) => isInBoth(change) && !paths.includes(change.path));
  const parts = inBoth.map(({ oldPath, path }) => ({ to: path, from: oldPath }));
  const spliced = await spliceParts(trees, grafted, older, parts, { ...TEST_SETTINGS, command });
  const changesSettings = spliced !== grafted && parts.some(({ to }) => holdsSettings(to));
  return { tree: spliced, changesHarness: changesSettings || paths.some(isHarness) };
}

const isInBoth = ({ status }: FileChange): boolean => status === 'modified' || status === 'renamed';

/** For files that are only partly tests or settings: takes that part from the `donor` tree. */
export async function spliceParts(
  trees: Trees,
  tree: string,
  donor: string,
  parts: readonly { readonly to: string; readonly from: string }[],
  settings: SettingsOf,
): Promise<string> {
  const mixed = parts.filter(({ to }) => holdsSettings(to) || to.endsWith('.rs'));
  const [targets, donors] = await Promise.all([
    trees.readMany(
      tree,
      mixed.map(({ to }) => to),
    ),
    trees.readMany(
      donor,
      mixed.map(({ from }) => from),
    ),
  ]);
  const edits = new Map<string, string>();
  for (const { to, from } of mixed) {
    const [text = '', other = ''] = [targets.get(to), donors.get(from)];
    const spliced = to.endsWith('.rs') ? withTestModules(text, other) : withSettings(to, text, other, settings);
    if (spliced !== text) edits.set(to, spliced);
  }
  return trees.write(tree, edits);
}
