import { folderOf, stemOf } from '../../../base/paths.js';
import type { SourceFile } from '../files/file.js';
import { type CodeOf, member, name } from '../syntax/code.js';
import { bindFunctions, declarationsIn } from '../syntax/declarations.js';
import { findAll } from '../syntax/reading.js';
import { type Bindings, bind, moduleValue, resolve } from '../syntax/values.js';

/** Makes a name mean the same however it was imported. */
export function bindImport(code: CodeOf<'import'>, bindings: Bindings): void {
  const assertions = name(code.span, 'assert');
  const isAssertions = /(?:^|[:/])assert(?:\/strict)?$|testify\/require$/.test(code.module);
  for (const { local, imported } of code.names) {
    const isWhole = imported === '*' || (isAssertions && imported === 'strict');
    if (isAssertions) bindings.set(local, isWhole ? assertions : member(code.span, assertions, imported));
    else if (isWhole && !/^(?:test|it|tap|ava)$/.test(local)) bindings.set(local, moduleValue(code));
    else if (!isWhole && local !== imported) bindings.set(local, bindings.get(imported) ?? name(code.span, imported));
  }
}

/** A dot is part of the name in `./cart.helpers.js`, and a separator in `tests.helpers`. */
function stemOfModule(module: string): string {
  return module.includes('/') ? module.replace(/.*\/|\.[cm]?[jt]sx?$/g, '') : module.replace(/.*\./, '');
}

/** Tells by its path whether `file` can see the names that another file defines. */
export function usedBy(file: SourceFile): (path: string) => boolean {
  const imports = findAll(file.code, 'import');
  const mentioned = new Set([
    ...imports.map(({ module }) => stemOfModule(module)),
    ...imports.flatMap(({ names }) => names.map(({ imported }) => imported)),
    ...findAll(file.code, 'class').flatMap(({ bases }) => bases.split(/\W+/)),
  ]);
  return (path) => {
    if (path === file.path) return false;
    if (file.language.sharesFolder && folderOf(file.path) === folderOf(path)) return true;
    return stemOf(path) === 'conftest' ? file.path.startsWith(folderOf(path)) : mentioned.has(stemOf(path));
  };
}

/** The functions and tables that `user` can take from these files. */
export function bindingsFor(user: SourceFile, files: readonly SourceFile[]): Bindings {
  const bindings: Bindings = new Map();
  const isUsed = usedBy(user);
  for (const file of files.filter(({ path }) => isUsed(path))) {
    for (const { code, owner } of declarationsIn(file.code)) {
      if (code.kind === 'function') bindFunctions([code], bindings, owner ? 'self.' : '');
    }
    for (const code of file.code.parts) {
      if (code.kind === 'assign' && code.parts[1].kind !== 'call')
        bind(code.parts[0], resolve(code.parts[1], bindings), bindings);
    }
  }
  return bindings;
}
