import { indexBy } from '../../../base/group-by.js';
import { memoize } from '../../../base/memoize.js';
import { stemOf } from '../../../base/paths.js';
import { importsIn, type SourceFile } from '../files/file.js';
import { type Code, mapParts } from '../syntax/code.js';
import { findAll, pathOf } from '../syntax/reading.js';

const importersIn = memoize((tests: readonly SourceFile[]) =>
  indexBy(tests, (test) => importsIn(test).map(({ module }) => stemOf(module))),
);

/** Gives a module's anonymous export the name under which its tests import it. */
export function withExportNamed<F extends SourceFile>(file: F, tests: readonly SourceFile[]): F {
  const [name] = importersIn(tests)(stemOf(file.path)).flatMap((test) => calledImports(test, stemOf(file.path)));
  if (name === undefined) return file;
  const named = (code: Code): Code => {
    const exported = code.kind === 'assign' && pathOf(code.parts[0]) === 'module.exports' ? code.parts[1] : code;
    return exported.kind === 'function' && ['', 'exports'].includes(exported.name) ? { ...exported, name } : code;
  };
  return { ...file, code: mapParts(file.code, named) };
}

function calledImports(test: SourceFile, stem: string): string[] {
  return importsIn(test)
    .filter(({ module }) => module.startsWith('.') && stemOf(module) === stem)
    .flatMap(({ names }) => names)
    .filter(
      ({ local, imported }) => imported === '*' && findAll(test.code, 'call').some((call) => pathOf(call) === local),
    )
    .map(({ local }) => local);
}
