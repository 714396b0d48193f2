import { declarationsIn } from '../syntax/declarations.js';
import { contains, type SourceFile } from './file.js';

/** The innermost functions, classes and methods that hold these lines. */
export function symbolsAt(file: SourceFile, lines: readonly number[]): string[] {
  const declarations = declarationsIn(file.code);
  const texts = file.text.split('\n');
  const symbols = lines
    .filter((line) => texts[line - 1]?.trim())
    .flatMap((line) => {
      const around = declarations.filter(({ code }) => code.span.line <= line && line <= code.span.endLine);
      return around.filter(
        (outer) => !around.some((inner) => inner !== outer && contains(outer.code.span, inner.code.span)),
      );
    })
    .map((declaration) => declaration.symbol);
  return [...new Set(symbols)];
}
