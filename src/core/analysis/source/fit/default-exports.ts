import { indexBy } from '../../../base/group-by.js';
import { memoize } from '../../../base/memoize.js';
import { stemOf } from '../../../base/paths.js';
import { importsIn, type SourceFile } from '../files/file.js';
import { type Code, type CodeOf, mapParts } from '../syntax/code.js';
import { findAll, pathOf } from '../syntax/reading.js';

const importersIn = memoize((tests: readonly SourceFile[]) =>
  indexBy(tests, (test) => importsIn(test).map(({ module }) => stemOf(module))),
);

function anonymousExport(code: Code): CodeOf<'function'> | undefined {
  const exported = code.kind === 'assign' && pathOf(code.parts[0]) === 'module.exports' ? code.parts[1] : code;
  return exported.kind === 'function' && ['', 'exports'].includes(exported.name) ? exported : undefined;
}

/** Gives a module's anonymous export the name under which its tests import it. */
export function withExportNamed<F extends SourceFile>(file: F, tests: () => readonly SourceFile[]): F {
  if (!file.code.parts.some(anonymousExport)) return file;
  const stem = stemOf(file.path);
  const [name] = importersIn(tests())(stem).flatMap((test) => calledImports(test, stem));
  if (name === undefined) return file;
  const named = (code: Code): Code => {
    const exported = anonymousExport(code);
    return exported ? { ...exported, name } : code;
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
