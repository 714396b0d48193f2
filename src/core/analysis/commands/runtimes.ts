// The versions of Node or Python that a project says it runs on. On another, its gates may be red through nobody's fault.
import satisfies from 'semver/functions/satisfies.js';
import validRange from 'semver/ranges/valid.js';
import { listSome } from '../../base/text.js';
import { entriesOf, itemsOf, jsonAt, type Readable, textsOf, tomlAt, valueAt, yamlAt } from './files.js';

interface Runtime {
  readonly title: string;
  readonly versionFiles: readonly string[];
  /** Its name in a version manager's list of tools. */
  readonly tool: RegExp;
  readonly manifest: string;
  /** The range that the manifest supports. */
  range(files: Readable): unknown;
}

const RUNTIMES = {
  node: {
    title: 'Node',
    versionFiles: ['.nvmrc', '.node-version'],
    tool: /^node(?:js)? +(.+)/m,
    manifest: 'package.json',
    range: (files) => valueAt(jsonAt(files, 'package.json'), 'engines', 'node'),
  },
  python: {
    title: 'Python',
    versionFiles: ['.python-version'],
    tool: /^python +(.+)/m,
    manifest: 'pyproject.toml',
    range: (files) => valueAt(tomlAt(files, 'pyproject.toml'), 'project', 'requires-python'),
  },
} satisfies Record<string, Runtime>;
export type RuntimeName = keyof typeof RUNTIMES;

const WORKFLOW = /^\.github\/workflows\/[^/]+\.ya?ml$/;
const PIN_FILE = /^(?:\.nvmrc|\.(?:node|python)-version|\.tool-versions|package\.json|pyproject\.toml)$/;
/** An alias that may mean any version. */
const MOVING = /^(?:lts|latest|current|node|stable)\b/;

export const mayPinRuntime = (path: string): boolean => PIN_FILE.test(path) || WORKFLOW.test(path);

interface Pin {
  readonly file: string;
  readonly versions: readonly string[];
}

function versionsInJob(job: unknown, name: RuntimeName): unknown[] {
  const matrix = valueAt(job, 'strategy', 'matrix');
  const given = itemsOf(valueAt(job, 'steps')).flatMap((step) => itemsOf(valueAt(step, 'with', `${name}-version`)));
  return given.flatMap((version) => {
    const key = /matrix\.([\w-]+)/.exec(String(version))?.[1];
    if (key === undefined) return [version];
    return [matrix, ...itemsOf(valueAt(matrix, 'include'))].flatMap((row) => itemsOf(valueAt(row, key)));
  });
}

function pinsIn(texts: ReadonlyMap<string, string>, files: Readable, name: RuntimeName): Pin[] {
  const { versionFiles, tool } = RUNTIMES[name];
  const pin = (file: string, values: readonly unknown[]): Pin => {
    const words = values.flatMap(
      (value) =>
        String(value ?? '')
          .replace(/#.*/g, '')
          .match(/\S+/g) ?? [],
    );
    return { file, versions: [...new Set(words.filter((word) => MOVING.test(word) || validRange(word)))] };
  };
  const inWorkflow = (file: string): unknown[] =>
    entriesOf(valueAt(yamlAt(files, file), 'jobs')).flatMap(([, job]) => versionsInJob(job, name));
  return [
    ...versionFiles.map((file) => pin(file, [texts.get(file)])),
    pin('.tool-versions', [tool.exec(texts.get('.tool-versions') ?? '')?.[1]]),
    pin('package.json', [valueAt(jsonAt(files, 'package.json'), 'volta', name)]),
    ...[...texts.keys()].filter((file) => WORKFLOW.test(file)).map((file) => pin(file, inWorkflow(file))),
  ].filter(({ versions }) => versions.length > 0);
}

/** Says so if `version` is outside the supported range, or is none of those that the project pins or runs in CI. */
export function runtimeMismatch(
  name: RuntimeName,
  version: string,
  texts: ReadonlyMap<string, string>,
): string | undefined {
  const { title, manifest, range } = RUNTIMES[name];
  const files: Readable = { readFile: (path) => texts.get(path) };
  const here = `this is ${title} ${version}, but`;
  const [supported = ''] = textsOf(range(files));
  const asSemver = validRange(supported.replaceAll(',', ' '));
  if (asSemver && !satisfies(version, asSemver)) return `${here} ${manifest} asks for ${supported}`;

  const pins = pinsIn(texts, files, name);
  const isNamed = pins.some(({ versions }) => versions.some((one) => MOVING.test(one) || satisfies(version, one)));
  if (pins.length === 0 || isNamed) return undefined;
  return `${here} ${listSome(
    pins.map(({ file, versions }) => `${file} names ${versions.join(', ')}`),
    2,
  )}`;
}
