import { folderOf } from '../../base/paths.js';
import type { FormalBackend } from '../../schema/values/settings.js';
import { BACKENDS, isForProver } from './backends.js';
import { plainName } from './declaration.js';
import { keyOf, tokenize } from './tokens.js';

/** The files of one tree that the check has read, by path. */
export type Texts = ReadonlyMap<string, string>;

/** Each folder from the file's own up to the project's, which is the empty string. */
export function foldersAbove(path: string): string[] {
  const folder = folderOf(path);
  return folder === '' ? [''] : [folder, ...foldersAbove(folder.slice(0, -1))];
}

/** The same for `sign.ts`, `Sign.lean`, `sign.spec.dfy` and `sign_proof.rs` in one folder. */
export function siblingKey(path: string): string {
  const folder = folderOf(path);
  const stem = path.slice(folder.length).replace(/(?:[._-](?:spec|formal|proofs?|verus))?\.\w+$/, '');
  return `${folder}${plainName(stem.replace(/[.-]/g, ''))}`;
}

/** The marked file itself if the prover reads its language, and its siblings that are in that language. */
export function ownProofFiles(backend: FormalBackend, file: string, texts: Texts): string[] {
  const key = siblingKey(file);
  return proverFiles(backend, texts).filter((path) => siblingKey(path) === key);
}

export function specFilesIn(backend: FormalBackend, folders: readonly string[], texts: Texts): string[] {
  return proverFiles(backend, texts).filter((path) => folders.some((folder) => path.startsWith(`${folder}/`)));
}

export function isInSpecFolder(path: string): boolean {
  return path.includes('.formal/');
}

/** The specs that other tasks wrote about a symbol. They still apply to later changes. */
export function earlierSpecsOf(backend: FormalBackend, symbol: string, texts: Texts): string[] {
  const mentions = (path: string): boolean =>
    tokenize(backend, texts.get(path) ?? '').some(({ text }) => plainName(text) === plainName(symbol));
  return proverFiles(backend, texts).filter(isInSpecFolder).filter(mentions);
}

function proverFiles(backend: FormalBackend, texts: Texts): string[] {
  return [...texts].filter(([path, text]) => isForProver(backend, path, text)).map(([path]) => path);
}

/** These files and all that they include from the project, each after what it includes. */
export function withIncludes(backend: FormalBackend, roots: readonly string[], texts: Texts): string[] {
  const seen = new Set<string>();
  const ordered: string[] = [];
  const visit = (path: string): void => {
    const text = texts.get(path);
    if (text === undefined || seen.has(path)) return;
    seen.add(path);
    for (const included of includesOf(backend, path, text)) visit(included);
    ordered.push(path);
  };
  for (const root of roots) visit(root);
  return ordered;
}

/** The modules that a Lean file imports. */
export function leanImports(text: string): string[] {
  const code = keyOf(tokenize('lean', text)).replaceAll(' . ', '.');
  return [...code.matchAll(/(?:^| )import (?:all )?(\S+)/g)].map(([, name = '']) => name);
}

/** Where a module that `file` imports may be, nearest first. */
export function leanModulePaths(file: string, module: string): string[] {
  const relative = `${module.replace(/[«»]/g, '').replaceAll('.', '/')}${BACKENDS.lean.extension}`;
  return foldersAbove(file).map((folder) => `${folder}${relative}`);
}

/** Every path that an include could mean. */
function includesOf(backend: FormalBackend, path: string, text: string): string[] {
  if (backend === 'lean') return leanImports(text).flatMap((module) => leanModulePaths(path, module));
  const code = keyOf(tokenize(backend, text));
  const found = (pattern: RegExp): string[] => [...code.matchAll(pattern)].map(([, name = '']) => name);
  const modules = found(/\bmod (\w+) ;/g).flatMap((name) => [`${name}.rs`, `${name}/mod.rs`]);
  const named = found(/\b(?:include(?: ! \()?|path =) @?"([^"]+)"/g);
  const nested = modules.map((module) => `${path.replace(/\.rs$/, '')}/${module}`);
  return [...[...named, ...modules].map((name) => resolved(folderOf(path), name)), ...nested];
}

function resolved(folder: string, relative: string): string {
  const parts: string[] = [];
  for (const part of `${folder}${relative}`.split('/')) {
    if (part === '..' && parts.length > 0) parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return parts.join('/');
}
