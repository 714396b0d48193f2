import { describeSwap } from './diff.js';
import type { MutantStatus, NamedMutant } from './mutant.js';

const STATUSES = new Map<string, MutantStatus>([
  ['killed', 'killed'],
  ['timeout', 'killed'],
  ['segfault', 'killed'],
  ['survived', 'survived'],
  // The tests ended with a code that mutmut does not know, which is no proof of a kill.
  ['suspicious', 'survived'],
  ['no tests', 'uncovered'],
  ['caught by type check', 'unviable'],
  ['skipped', 'ignored'],
]);

const RESULT = /^\s*((?:(\S+)\.)?(x(?:_|ǁ([^ǁ\s]+)ǁ)([^.\s]+?)__mutmut_)(\d+)): (.*\S)\s*$/;
const DEFINITION = /^(\s*)(?:async\s+)?(?:def|class)\s+([^\s(:[]+)/;

/** A source file, and mutmut's copy of it, which holds each function once as it is and once per mutant. */
export interface MutatedModule {
  readonly file: string;
  readonly source: string;
  readonly mutated: string;
}

interface Block {
  readonly line: number;
  readonly lines: readonly string[];
}

/** Reads `mutmut results --all true`. It has no line numbers, so they come from comparing the copies of a function. */
export function readMutmut3Results(results: string, modules: readonly MutatedModule[]): NamedMutant[] {
  const rows = results.split('\n').flatMap((row) => {
    const match = RESULT.exec(row);
    return match ? [match] : [];
  });
  return modules.flatMap(({ file, source, mutated }) => {
    const originals = functionsOf(source);
    const copies = functionsOf(mutated);
    const own = rows.filter(([, , module]) => module === moduleNameOf(file));
    return own.map(([, name = '', , stem, className, functionName, number, status = '']) => {
      const owner = className ? `${className}.` : '';
      const original = originals.get(`${owner}${functionName}`) ?? { line: 1, lines: source.split('\n') };
      const place = locate(original, copies.get(`${owner}${stem}orig`), copies.get(`${owner}${stem}${number}`));
      return { name, file, change: name, ...place, status: STATUSES.get(status) ?? 'untested' };
    });
  });
}

function moduleNameOf(file: string): string {
  const dotted = file.replace(/\.py$/, '').replaceAll('/', '.');
  return dotted.replace(/^src\./, '').replace(/\.__init__$/, '');
}

/** The first line where the copies differ, or the whole function if they cannot be compared. */
function locate(original: Block, plain?: Block, mutant?: Block): { line: number; endLine?: number; change?: string } {
  const unnamed = (line = ''): string => line.replace(DEFINITION, '$1def ');
  const offset = plain?.lines.findIndex((line, index) => unnamed(line) !== unnamed(mutant?.lines[index])) ?? -1;
  if (!mutant || offset < 0) return { line: original.line, endLine: original.line + original.lines.length - 1 };
  const change = describeSwap(unnamed(plain?.lines[offset]), unnamed(mutant.lines[offset]));
  return { line: original.line + offset, change };
}

/** Functions and methods by `name` or `Class.name`, each up to the next. Those nested in a function are part of it. */
function functionsOf(text: string): Map<string, Block> {
  const blocks = new Map<string, Block>();
  let owner = '';
  let open: { indent: number; lines: string[] } | undefined;
  for (const [index, line] of text.split('\n').entries()) {
    const [, indent = '', name] = DEFINITION.exec(line) ?? [];
    if (!name || (open && indent.length > open.indent)) {
      open?.lines.push(line);
      continue;
    }
    const isClass = /^\s*class\s/.test(line);
    if (indent === '') owner = isClass ? `${name}.` : '';
    open = isClass ? undefined : { indent: indent.length, lines: [line] };
    if (open) blocks.set(`${owner}${name}`, { line: index + 1, lines: open.lines });
  }
  return blocks;
}
