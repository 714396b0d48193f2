import { isTestSide, roleOf } from '../../analysis/paths/paths.js';

/** One version of a file, as git holds it. */
export interface FileVersion {
  readonly type: 'file' | 'executable' | 'symlink' | 'submodule';
  readonly id: string;
}

/** What a commit did to one file. Paths are the project's. */
export interface Touch {
  readonly status: 'added' | 'modified' | 'deleted' | 'renamed';
  readonly path: string;
  /** Before a rename. */
  readonly from?: string;
}

/** How one path differs between two trees. */
export interface ChangedFile extends Touch {
  readonly before?: FileVersion;
  readonly after?: FileVersion;
  /** Absent for a binary file. */
  readonly lines?: { readonly added: number; readonly removed: number };
}

const LOCK_FILE = /(?:^|\/)(?:[^/]+\.lock[b]?|[^/]+[.-]lock\.(?:json|yaml)|npm-shrinkwrap\.json|go\.(?:work\.)?sum)$/;
const MANIFEST =
  /(?:^|\/)(?:package\.json|pnpm-workspace\.yaml|\.npmrc|\.yarnrc(?:\.yml)?|pyproject\.toml|setup\.(?:py|cfg)|Pipfile|(?:requirements|constraints)(?:[^/]*|\/[^/]+)\.(?:txt|in)|Cargo\.toml|go\.(?:mod|work)|composer\.json|Gemfile|[^/]+\.(?:gemspec|csproj)|pom\.xml|build\.gradle(?:\.kts)?|libs\.versions\.toml|mix\.exs|\.gitmodules)$/;
const CI_FILE =
  /(?:^|\/)(?:\.(?:github\/(?:workflows|actions)|(?:gitea|forgejo)\/workflows|gitlab\/ci|circleci|buildkite|woodpecker|ci|husky)\/|(?:\.gitlab-ci|\.travis|\.drone|\.woodpecker|\.pre-commit-config|azure-pipelines|bitbucket-pipelines|cloudbuild)\.ya?ml$|Jenkinsfile$|CODEOWNERS$)/;

export const isLockFile = (path: string): boolean => LOCK_FILE.test(path);

const TYPE_NAMES = {
  file: 'plain file',
  executable: 'executable',
  symlink: 'symlink',
  submodule: 'submodule',
} as const;

/** What a list of changed lines would not tell. Empty for an ordinary text file. */
export function traitsOf({ path, before, after, lines }: ChangedFile): string[] {
  const [was, is] = [before?.type, after?.type];
  const type = is ?? was ?? 'file';
  const isRetyped = was !== undefined && is !== undefined && was !== is;
  const traits = [
    isRetyped ? `${TYPE_NAMES[was]} → ${TYPE_NAMES[is]}` : type !== 'file' && TYPE_NAMES[type],
    !lines && 'binary',
    isLockFile(path) && 'lock file',
  ];
  return traits.filter((trait) => trait !== false);
}

const pathsOf = ({ path, from }: ChangedFile): string[] => (from === undefined ? [path] : [path, from]);

/** Kinds of change that a reviewer should read before the rest, the most important first. */
const CONCERNS: Readonly<Record<string, (file: ChangedFile) => boolean>> = {
  'Existing tests changed': (file) => file.status !== 'added' && isTestSide(file.from ?? file.path),
  'Test set-up added': ({ status, path }) => status === 'added' && roleOf(path) === 'harness',
  'CI and hooks': (file) => pathsOf(file).some((path) => CI_FILE.test(path)),
  Dependencies: (file) => pathsOf(file).some((path) => MANIFEST.test(path) || isLockFile(path)),
  'Modes, links and binaries': ({ before, after, lines }) =>
    after !== undefined && (!lines || after.type !== (before?.type ?? 'file') || /symlink|submodule/.test(after.type)),
};

export interface Concern {
  readonly name: string;
  readonly paths: readonly string[];
}

export function concernsIn(files: readonly ChangedFile[]): Concern[] {
  return Object.entries(CONCERNS)
    .map(([name, applies]) => ({ name, paths: files.filter(applies).map(({ path }) => path) }))
    .filter(({ paths }) => paths.length > 0);
}

export function countLines(files: readonly ChangedFile[]): { added: number; removed: number } {
  return {
    added: files.reduce((sum, { lines }) => sum + (lines?.added ?? 0), 0),
    removed: files.reduce((sum, { lines }) => sum + (lines?.removed ?? 0), 0),
  };
}
