import { stemOf } from '../../../base/paths.js';
import { importsIn, type SourceFile } from '../files/file.js';
import type { Code } from '../syntax/code.js';
import { assignedNames, bindFields, bindFunctions, declaredName, variablesIn } from '../syntax/declarations.js';
import { findAll, isEmptyCollection, pathOf } from '../syntax/reading.js';
import { type Bindings, bind, moduleValue, resolve } from '../syntax/values.js';

/** In a larger change, names are followed within each file only. */
const MAX_NEIGHBOURS = 20;

function isFixedField(code: Code, owner: Code): boolean {
  if (code.kind !== 'assign' || isEmptyCollection(code.parts[1])) return false;
  return !findAll(owner, 'assign').some(({ parts }) => pathOf(parts[0]) === `self.${pathOf(code.parts[0])}`);
}

function bindTopLevel(file: SourceFile, bindings: Bindings): void {
  const variables = variablesIn(file.code);
  bindFunctions(file.code.parts, bindings);
  for (const code of file.code.parts) {
    if (code.kind === 'class') {
      bindFields({ ...code, parts: code.parts.filter((part) => isFixedField(part, code)) }, bindings);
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
  const bindings: Bindings = new Map();
  for (const other of all) {
    const isNeighbour =
      file.language.sharesFolder || wanted.has('*') || other.code.parts.some((code) => wanted.has(declaredName(code)));
    if (other !== file && other.language === file.language && isNeighbour && all.length <= MAX_NEIGHBOURS)
      bindTopLevel(other, bindings);
  }
  const foreign = [...bindings];
  const isOwn = (module: string): boolean => module.startsWith('.') || all.some(({ path }) => stemOf(path) === module);
  for (const code of imports.filter(({ module }) => isOwn(module))) {
    for (const { local } of code.names.filter(({ imported }) => imported === '*')) {
      bindings.set(local, moduleValue(code));
      for (const [name, value] of foreign) bindings.set(`${local}.${name}`, value);
    }
  }
  bindTopLevel(file, bindings);
  return bindings;
}
