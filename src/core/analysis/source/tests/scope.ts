import { indexBy } from '../../../base/group-by.js';
import { memoize } from '../../../base/memoize.js';
import { folderOf, stemOf } from '../../../base/paths.js';
import type { SourceFile } from '../files/file.js';
import { Bindings } from '../syntax/bindings.js';
import { type Code, type CodeOf, member, name } from '../syntax/code.js';
import { bindFunctions, declarationsIn } from '../syntax/declarations.js';
import { descendants, ofKind } from '../syntax/reading.js';
import { bind, moduleValue, resolve } from '../syntax/values.js';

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

const modulesMentionedBy = memoize((root: Code): string[] => {
  const all = descendants(root);
  const imports = ofKind(all, 'import');
  return [
    ...imports.map(({ module }) => stemOfModule(module)),
    ...imports.flatMap(({ names }) => names.map(({ imported }) => imported)),
    ...ofKind(all, 'class').flatMap(({ bases }) => bases.split(/\W+/)),
  ];
});

/** Tells by its path whether any of these files can see the names that another file defines. */
export function usedByAny(files: readonly SourceFile[]): (path: string) => boolean {
  const own = new Set(files.map(({ path }) => path));
  const mentioned = new Set(files.flatMap(({ code }) => modulesMentionedBy(code)));
  const shared = new Set(files.filter(({ language }) => language.sharesFolder).map(({ path }) => folderOf(path)));
  return (path) => {
    if (own.has(path)) return false;
    if (shared.has(folderOf(path))) return true;
    const stem = stemOf(path);
    return stem === 'conftest' ? files.some((file) => file.path.startsWith(folderOf(path))) : mentioned.has(stem);
  };
}

export const usedBy = (file: SourceFile): ((path: string) => boolean) => usedByAny([file]);

const positionsIn = memoize((files: readonly SourceFile[]) =>
  indexBy(files.entries(), ([, { path }]) => [stemOf(path), folderOf(path)]),
);

/** Those of the files that `user` can see, in their order. */
function filesUsedBy(user: SourceFile, files: readonly SourceFile[]): SourceFile[] {
  const keys = [
    'conftest',
    ...modulesMentionedBy(user.code),
    ...(user.language.sharesFolder ? [folderOf(user.path)] : []),
  ];
  const near = [...new Set(keys.flatMap(positionsIn(files)))].sort(([a], [b]) => a - b).map(([, file]) => file);
  const isUsed = usedBy(user);
  return near.filter(({ path }) => isUsed(path));
}

/** The functions and tables that `user` can take from these files. */
export function bindingsFor(user: SourceFile, files: readonly SourceFile[]): Bindings {
  const bindings = new Bindings();
  for (const file of filesUsedBy(user, files)) {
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
