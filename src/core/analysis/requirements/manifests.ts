// The Python packages that a project declares, wherever it does.
import { folderOf } from '../../base/paths.js';
import { entriesOf, itemsOf, parseIni, type Readable, textsOf, tomlAt, valueAt, yamlAt } from '../commands/files.js';

export interface Requirement {
  readonly name: string;
  /** With extras, it also brings what the package needs only for them. */
  readonly hasExtras: boolean;
  /** The folder whose code it serves: empty, or ending in a slash. */
  readonly folder: string;
}

const MANIFEST =
  /(?:^|\/)(?:pyproject\.toml|Pipfile|setup\.(?:py|cfg)|tox\.(?:ini|toml)|environment\.ya?ml|(?:[^/]*requirements[^/]*|requirements\/[^/]+)\.(?:txt|in))$/;
const LISTS_PACKAGES = /^(?:[\w-]*dependencies|dependency-groups|deps|(?:dev-)?packages|\w+_requires?)$/;
const REQUIREMENT = /^\s*([a-z\d][\w.-]*)\s*(\[[^\]]*\])?\s*(?:$|[<>=!~;@(#\\])/i;

export const isManifest = (path: string): boolean => MANIFEST.test(path);

/** As package indexes compare names. */
export const normalName = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, '-');

/** Poetry and Pipenv have a table of names where the standard has a list. A table of lists is one of groups. */
function entriesUnder(value: unknown): string[] {
  if (Array.isArray(value)) return textsOf(value);
  return entriesOf(value).flatMap(([name, inner]) => {
    const isGroup = Array.isArray(inner) && textsOf(inner).length > 0;
    return isGroup ? textsOf(inner) : [valueAt(inner, 'extras') ? `${name}[]` : name];
  });
}

function inToml(value: unknown): string[] {
  return entriesOf(value).flatMap(([key, inner]) => (LISTS_PACKAGES.test(key) ? entriesUnder(inner) : inToml(inner)));
}

function inIni(text: string): string[] {
  return Object.entries(parseIni(text)).flatMap(([section, values]) =>
    Object.entries(values)
      .filter(([key]) => section.endsWith('extras_require') || LISTS_PACKAGES.test(key))
      .flatMap(([, lines]) => lines.split('\n').map((line) => line.replace(/^\s*[\w!,{}.-]+: +/, ''))),
  );
}

function linesOf(path: string, text: string): string[] {
  const files: Readable = { readFile: () => text };
  if (/(?:\.toml|Pipfile)$/.test(path)) return inToml(tomlAt(files, path));
  if (/\.(?:cfg|ini)$/.test(path)) return inIni(text);
  // A script may build its lists in any way, so every string counts.
  if (path.endsWith('.py'))
    return [...text.replace(/^\s*#.*/gm, '').matchAll(/(["'])(.*?)\1/g)].map(([, , inner = '']) => inner);
  if (!/\.ya?ml$/.test(path)) return text.split(/\r?\n/).map((line) => /#egg=(\S+)/.exec(line)?.[1] ?? line);
  return itemsOf(valueAt(yamlAt(files, path), 'dependencies')).flatMap((item) => textsOf(valueAt(item, 'pip') ?? item));
}

export function requirementsIn(manifests: ReadonlyMap<string, string>): Requirement[] {
  return [...manifests].flatMap(([path, text]) => {
    const folder = folderOf(path).replace(/(?<=^|\/)requirements\/$/, '');
    return linesOf(path, text).flatMap((line) => {
      const [, name, extras] = REQUIREMENT.exec(line) ?? [];
      return name ? [{ name: normalName(name), hasExtras: extras !== undefined, folder }] : [];
    });
  });
}
