import * as z from 'zod';
import { parseJson } from '../../base/json.js';
import { folderOf, stemOf } from '../../base/paths.js';
import type { Finding } from '../../schema/values/check-result.js';
import { roleOf } from '../paths/paths.js';
import { languageOf } from '../source/languages/table.js';
import { isGenerated } from './harness/generated.js';

// Bundles and generated code are costly to parse, and their faults are not the builder's. But anyone can make a file
// look like one, so only those that no other code may load go unread without a doubt.

/** A syntax tree takes a few hundred times the memory of its text. */
export const MAX_PARSED_CHARS = 4_000_000;
/** A smaller file costs little, and is parsed whatever it looks like. */
const MIN_SKIPPED_CHARS = 32_000;
const MINIFIED_LINE_CHARS = 180;

const LOADS = /\b(?:import|require|from|importScripts|Worker|readFile(?:Sync)?)\b/;
const LOADS_ANYTHING = /\b(?:import|require|import_module|__import__|eval|exec)\(\s*(?!["'][^"'\n]*["']\s*[,)])/;
export const RESOLVER_CONFIG = /(?:^|\/)(?:package|composer|deno|[tj]sconfig[\w.]*)\.json$/;

export interface Text {
  readonly path: string;
  readonly text: string;
  /** As the base has it. */
  readonly before?: string | undefined;
}

const hasLongLines = (text: string): boolean => text.length > MINIFIED_LINE_CHARS * text.split('\n').length;
const isNamedMinified = (path: string): boolean => path.endsWith('.min.js');
const isOversize = ({ text, before = '' }: Text): boolean => Math.max(text.length, before.length) > MAX_PARSED_CHARS;
const looksBuilt = (text: string): boolean => hasLongLines(text) || isGenerated(text);

/** Why the file may be left unparsed. */
export function reasonToSkip(file: Text): 'too large' | 'minified' | 'generated' | undefined {
  const { path, text } = file;
  if (isNamedMinified(path)) return 'minified';
  if (isOversize(file)) return 'too large';
  if (text.length < MIN_SKIPPED_CHARS) return undefined;
  return hasLongLines(text) ? 'minified' : isGenerated(text) ? 'generated' : undefined;
}

function mentionOf(path: string): RegExp {
  const isPackage = languageOf(path)?.language.sharesFolder;
  const name = (isPackage ? folderOf(path).split('/').at(-2) : undefined) ?? stemOf(path);
  const escaped = name.replace(/\W/g, '\\$&');
  return new RegExp(
    /\.[cm]?[jt]sx?$/.test(path) ? `[/'"]${escaped}(?:/index)?(?:\\.\\w+|/)?['"\`?]` : `\\b${escaped}\\b`,
    'g',
  );
}

function imports({ text }: Text, mention: RegExp): boolean {
  return [...text.matchAll(mention)].some(({ index }) =>
    LOADS.test(text.slice(Math.max(0, index - 200), index).replace(/.*[;\n](?=.*\S)/s, '')),
  );
}

const Entries = z.object({
  main: z.unknown().optional(),
  exports: z.unknown().optional(),
  imports: z.unknown().optional(),
});

/** Code can then import the file under another name. */
function resolvesTo({ path, text }: Text, mention: RegExp): boolean {
  return RESOLVER_CONFIG.test(path) && JSON.stringify(parseJson(Entries, text) ?? {}).search(mention) >= 0;
}

/** `imported` is by name, or by a computed name in the change. `perhaps` is through a config or a scan of its folder. */
function useOf(file: Text, changed: readonly Text[], others: readonly Text[]): 'imported' | 'perhaps' | undefined {
  const { path, before } = file;
  const mention = mentionOf(path);
  const isTest = (roleOf(path) === 'test' && !isNamedMinified(path)) || roleOf(path) === 'harness';
  if (isTest || others.some((other) => imports(other, mention) || resolvesTo(other, mention))) return 'imported';
  if (
    changed.some((other) =>
      other.text.split('\n').some((line) => LOADS_ANYTHING.test(line) && !other.before?.includes(line)),
    )
  )
    return 'imported';
  const isBesideSource = others.some(
    (other) => folderOf(other.path) === folderOf(path) && !isNamedMinified(other.path) && !looksBuilt(other.text),
  );
  const wasWritten = before !== undefined && !looksBuilt(before);
  const isMentioned = others.some(({ text }) => text.search(mention) >= 0);
  return isBesideSource || wasWritten || isMentioned ? 'perhaps' : undefined;
}

/**
 * One finding for each changed file that is left unparsed: a note if nothing loads it, and else a doubt. A file that
 * may be loaded and can be parsed gets none, and is read like any other. `unchanged` is the rest of the tree's code.
 */
export function unparsedFindings(changed: readonly Text[], unchanged: readonly Text[]): Finding[] {
  const findings = new Map<Text, Finding>();
  let live = changed.filter((file) => !reasonToSkip(file));
  let unused = changed.filter((file) => reasonToSkip(file));
  // A file that is in use may load the next.
  for (let others = [...live, ...unchanged]; unused.length > 0; others = live) {
    const uses = unused.map((file) => ({ file, use: useOf(file, live, others) }));
    for (const { file, use } of uses) {
      const isDoubt = isNamedMinified(file.path) ? use === 'imported' : use && isOversize(file);
      if (isDoubt) findings.set(file, doubt(file));
      else if (!use || isNamedMinified(file.path)) findings.set(file, note(file));
      else findings.delete(file);
    }
    const isLive = ({ file, use }: (typeof uses)[number]): boolean =>
      use !== undefined && findings.get(file)?.severity !== 'note';
    live = uses.filter(isLive).map(({ file }) => file);
    unused = uses.filter((each) => !isLive(each)).map(({ file }) => file);
    if (live.length === 0) break;
  }
  return [...findings.values()];
}

function note(file: Text): Finding {
  const message = `this file is ${reasonToSkip(file)} and no code imports it, so it was not parsed`;
  return { rule: 'unparsed', severity: 'note', file: file.path, message };
}

function doubt(file: Text): Finding {
  const message = `this file is ${reasonToSkip(file)}, so it was not parsed, and yet the tests may run it; commit readable source, unless the task needs this file`;
  return { rule: 'unparsed', severity: 'suspect', file: file.path, message };
}
