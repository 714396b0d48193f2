import { folderOf } from '../../base/paths.js';
import { roleOf } from '../paths/paths.js';

export const isJavaScript = (path: string): boolean => /\.[cm]?[jt]sx?$/.test(path);

/** Whether the build step may be what turns this test file into something that runs. */
export const mayNeedBuild = (path: string): boolean => !/\.(?:[cm]?js|py|go|rs|php)$/.test(path);

export function mayRunUnittest(scripts: string): boolean {
  return (
    /\bunittest\b/.test(scripts) ||
    (/\b(?:python[\d.]*|coverage)\b|\.py\b/.test(scripts) && !/\bpytest\b/.test(scripts))
  );
}

/** The nearest folder above the file that has one of these manifests, or else the project's. */
export function packageFolderOf(path: string, files: readonly string[], manifests: readonly string[]): string {
  const folder = folderOf(path);
  if (folder === '' || manifests.some((name) => files.includes(folder + name))) return folder;
  return packageFolderOf(folder.slice(0, -1), files, manifests);
}

/** Where tests are plain scripts, as in `node test.js`: the same program and flags, with this file. */
export function scriptCall(path: string, command: string): string[] | undefined {
  const extension = /\.\w+$/.exec(path)?.[0];
  const isAlike = (word: string): boolean =>
    roleOf(word) === 'test' && (isJavaScript(path) ? isJavaScript(word) : word.endsWith(extension ?? '\0'));
  for (const step of command.replace(/^\w*sh -\w*c /, '').split(/[\n&|;]+/)) {
    const words = step.trim().replace(/^[@-]/, '').split(/\s+/);
    const before = words.slice(0, Math.max(0, words.findIndex(isAlike)));
    const isPlain = before.every((word) => /^[\w./=@:-]+$/.test(word)) && !/^(?:for|do|if|then)$/.test(before[0] ?? '');
    if (before.length > 0 && isPlain) return [...(before[0]?.includes('=') ? ['env'] : []), ...before, `./${path}`];
  }
  return undefined;
}

/** How long the tests of a proposed file may run, which is well under what a whole suite may. */
export function secondsForTests(gateSeconds: number): number {
  return Math.ceil(Math.max(gateSeconds / 5, Math.min(gateSeconds / 2, 30)));
}

/** The same for the command. Go and Rust may first have much to compile, and Go can time its tests by itself. */
export function secondsForCommand(path: string, gateSeconds: number): number {
  if (path.endsWith('.go')) return gateSeconds;
  return path.endsWith('.rs') ? Math.ceil(gateSeconds / 2) : secondsForTests(gateSeconds);
}
