import { readdirSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import type { Settings } from './settings.js';

type Focus = NonNullable<Settings['focus']>;

/** In a workspace each package starts its own runner. Those that hold none of the files have nothing to do. */
export function exitIfElsewhere(files: readonly string[]): void {
  if (!files.some((file) => file.startsWith(process.cwd() + sep))) process.exit(0);
}

/** A word after a flag may be its value, so it stays. If it was a file after all, that file runs too. */
export function withoutFiles(args: readonly string[]): string[] {
  const isFlag = (arg = ''): boolean => arg.startsWith('-');
  const mayTakeValue = (arg = ''): boolean => isFlag(arg) && !arg.includes('=');
  return args.filter(
    (arg, at) => arg !== '--' && (isFlag(arg) || (args[at - 1] !== '--' && mayTakeValue(args[at - 1]))),
  );
}

function filesNamed(names: readonly string[], folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (!entry.isDirectory()) return names.includes(entry.name) ? [path] : [];
    return entry.name === 'node_modules' || entry.name === '.git' ? [] : filesNamed(names, path);
  });
}

/** Some projects compile their tests, and run the output. */
export function compiledCopies({ file, namesakes }: Focus): string[] {
  const [, stem] = /(.*)\.[cm]?tsx?$/.exec(basename(file)) ?? [];
  if (!stem) return [];
  const names = ['js', 'cjs', 'mjs'].map((extension) => `${stem}.${extension}`);
  return filesNamed(names, process.cwd()).filter((path) => !namesakes.includes(path));
}

/** For a runner that loads whatever file it is given. */
export function fileToLoad(focus: Focus): string {
  return compiledCopies(focus)[0] ?? focus.file;
}
