/**
 * What a file is for, judged by its path alone.
 *
 * - `test`: test files and their helpers.
 * - `fixture`: snapshots, golden files and other data that tests read.
 * - `harness`: files that exist to configure or set up a test runner.
 * - `source`: all other code.
 * - `other`: docs, manifests, lock files and the rest.
 */
export type Role = 'test' | 'fixture' | 'harness' | 'source' | 'other';

const CODE = /\.(?:[cm]?[jt]sx?|vue|svelte|pyi?|go|rs|php|rb|java|kt|scala|cs|swift|exs?|c|cc|cpp|h|hpp|sh|bash|bats)$/;

const HARNESS_FILES = [
  /^(?:vitest|jest|ava|karma|playwright|cypress)[.-](?:.+\.)?(?:config|conf|workspace|projects|setup|preset|env)\.\w+$/,
  /^jest-[\w-]+\.json$/,
  /^\.(?:mocharc|taprc|c8rc|nycrc)(?:\.\w+)?$/,
  /^(?:setup[.-]?(?:tests?|jest|vitest)|tests?[.-]?setup|global[.-]?(?:setup|teardown))\.[cm]?[jt]sx?$/i,
  /^(?:conftest|sitecustomize|usercustomize)\.py$/,
  /^\.?pytest\.(?:ini|toml)$/,
  /\.pth$/,
  /^phpunit(?:\.dist)?\.xml(?:\.dist)?$/,
  /^nextest\.toml$/,
];
const HARNESS_IN_TEST_FOLDER = /^(?:(?:setup|teardown)\.[cm]?[jt]sx?|bootstrap\.php|Pest\.php)$/;

const TEST_FILES = [
  /[._-](?:test|spec|e2e-spec)\.[cm]?[jt]sx?$/,
  /\.test-d\.ts$/,
  /^test(?:-.+)?\.[cm]?[jt]s$/,
  /^(?:test_.+|tests?)\.py$/,
  /_test\.(?:py|go|rs|rb|exs|sh)$/,
  /^tests?\.(?:rs|sh)$/,
  /_tests\.rs$/,
  /_spec\.rb$/,
  /.Tests?\.(?:php|java|kt|scala|cs|swift)$/,
  /\.bats$/,
  /^test[_-]?(?:utils?|helpers?)\.\w+$/i,
];
const TEST_FOLDER = /^(?:[Tt]ests?|__tests__|__mocks__|e2e|test[_-]?(?:utils?|helpers?|support))$/;
const FIXTURE_FOLDER = /^(?:__snapshots__|__fixtures__|testdata|test[_-](?:data|fixtures)|fixtures?|goldens?)$/;
const FIXTURE_FILE = /\.(?:snap|snapshot|golden|ambr)$/;

export function roleOf(path: string): Role {
  const folders = path.split('/');
  const name = folders.pop() ?? '';
  const isCode = CODE.test(name);
  // Deeper down, `spec` is as likely to hold a specification as tests.
  const inTestFolder = folders.some((folder) => TEST_FOLDER.test(folder)) || (isCode && /^specs?\//.test(path));
  const fixtureDepth = folders.findIndex((folder) => FIXTURE_FOLDER.test(folder));

  if (HARNESS_FILES.some((pattern) => pattern.test(name))) return 'harness';
  if (inTestFolder && HARNESS_IN_TEST_FOLDER.test(name)) return 'harness';
  if (FIXTURE_FILE.test(name)) return 'fixture';
  if (isCode && !folders.includes('testdata') && TEST_FILES.some((pattern) => pattern.test(name))) return 'test';
  // A product may have a module called `fixtures`; tests keep theirs at the top, or in a folder of their own.
  const isProductModule =
    isCode && fixtureDepth > 0 && !inTestFolder && /^(?:fixtures?|goldens?)$/.test(folders[fixtureDepth] ?? '');
  if (fixtureDepth >= 0 && !isProductModule) return 'fixture';
  if (inTestFolder) return roleInTestFolder(name, isCode);
  return isCode ? 'source' : 'other';
}

function roleInTestFolder(name: string, isCode: boolean): Role {
  if (isCode) return 'test';
  return /^(?:readme|licen[sc]e|\.git)/i.test(name) ? 'other' : 'fixture';
}

/** Whether the file belongs to the tests, and not to what they test. */
export function isTestSide(path: string): boolean {
  const role = roleOf(path);
  return role === 'test' || role === 'fixture' || role === 'harness';
}

/** Scripts, examples and configuration, which may know about the tests. */
const TOOLING = [
  /^(?:scripts?|docs?)\/|(?:^|\/)(?:_?examples?|bench(?:es|marks?)?|\.\w+)\//,
  /(?:^|\/)(?:[^/]*\.config\.\w+|\.[^/]+|setup\.py|noxfile\.py|build\.rs|gulpfile\.\w+)$/,
];

export function isProduct(path: string): boolean {
  return !TOOLING.some((pattern) => pattern.test(path));
}

export const isProse = (path: string): boolean => /\.(?:mdx?|rst|adoc)$/.test(path);
