import { groupBy } from '../../../base/group-by.js';
import type { Code } from '../syntax/code.js';
import { declarationsIn } from '../syntax/declarations.js';
import { lineNumbers, linesOf, type SourceFile } from './file.js';

/** The innermost functions, classes and methods that hold these lines. */
export function symbolsAt(file: SourceFile, lines: readonly number[]): string[] {
  const declarations = declarationsIn(file.code);
  const members = groupBy(declarations, ({ owner }): Code | undefined => owner);
  const wanted = new Set(lines.filter((line) => linesOf(file)[line - 1]?.trim()));
  const hits = declarations.flatMap(({ symbol, code }) => {
    const ofMembers = new Set(members.get(code)?.flatMap((member) => lineNumbers(member.code.span)));
    const line = lineNumbers(code.span).find((each) => wanted.has(each) && !ofMembers.has(each));
    return line === undefined ? [] : [{ symbol, line }];
  });
  return [...new Set(hits.sort((a, b) => a.line - b.line).map(({ symbol }) => symbol))];
}
