import { memoize } from '../../../base/memoize.js';
import { stemOf } from '../../../base/paths.js';
import { importsIn, type SourceFile } from '../files/file.js';
import { Bindings } from '../syntax/bindings.js';
import type { Code } from '../syntax/code.js';
import { assignedNames, bindFields, bindFunctions, declaredName, variablesIn } from '../syntax/declarations.js';
import { findAll, isEmptyCollection, pathOf } from '../syntax/reading.js';
import { bind, moduleValue, resolve } from '../syntax/values.js';

/** In a larger change, names are followed within each file only. */
const MAX_NEIGHBOURS = 20;

function fixedFields(owner: Code): Code[] {
  const assigned = new Set(findAll(owner, 'assign').map(({ parts }) => pathOf(parts[0])));
  return owner.parts.filter(
    (code) =>
      code.kind === 'assign' && !isEmptyCollection(code.parts[1]) && !assigned.has(`self.${pathOf(code.parts[0])}`),
  );
}

const stemsOf = memoize((files: readonly SourceFile[]) => new Set(files.map(({ path }) => stemOf(path))));

function bindTopLevel(file: SourceFile, bindings: Bindings): void {
  const variables = variablesIn(file.code);
  bindFunctions(file.code.parts, bindings);
  for (const code of file.code.parts) {
    if (code.kind === 'class') {
      bindFields({ ...code, parts: fixedFields(code) }, bindings);
      bindFunctions(code.parts, bindings, 'self.');
    }
    if (code.kind !== 'assign' || assignedNames(code.parts[0]).some((name) => variables.has(name))) continue;
    const value = resolve(code.parts[1], bindings);
    if (!isEmptyCollection(value)) bind(code.parts[0], value, bindings);
  }
}

/** The constants and functions that a file can use: its own, and those of the other changed files. */
export function constantsFor(file: SourceFile, all: readonly SourceFile[]): Bindings {
  const imports = importsIn(file);
  const wanted = new Set(imports.flatMap(({ names }) => names.map(({ imported }) => imported)));
  const bindings = new Bindings();
  for (const other of all.length <= MAX_NEIGHBOURS ? all : []) {
    const isNeighbour =
      file.language.sharesFolder || wanted.has('*') || other.code.parts.some((code) => wanted.has(declaredName(code)));
    if (other !== file && other.language === file.language && isNeighbour) bindTopLevel(other, bindings);
  }
  const foreign = bindings.ownEntries();
  const isOwn = (module: string): boolean => module.startsWith('.') || stemsOf(all).has(module);
  for (const code of imports.filter(({ module }) => isOwn(module))) {
    for (const { local } of code.names.filter(({ imported }) => imported === '*')) {
      bindings.set(local, moduleValue(code));
      for (const [name, value] of foreign) bindings.set(`${local}.${name}`, value);
    }
  }
  bindTopLevel(file, bindings);
  return bindings;
}
