import type { SourceFile } from '../../../../src/core/analysis/source/files/file.js';
import { type Code, mapParts, name } from '../../../../src/core/analysis/source/syntax/code.js';
import { print } from '../../../../src/core/analysis/source/syntax/printing.js';
import { parseSource } from '../../../../src/effects/executors/checks/syntax/parser.js';

export async function parse(path: string, text: string): Promise<SourceFile> {
  const file = await parseSource(path, path.endsWith('.php') ? `<?php ${text}` : text);
  if (!file) throw new Error(`${path} is in no language that is read`);
  return file;
}

/** Like `print`, with the names and marks that it leaves out. */
export function show(code: Code): string {
  const parts = code.parts.map(show);
  const marks = 'decorators' in code ? code.decorators.map((mark) => `@${show(mark)} `).join('') : '';
  switch (code.kind) {
    case 'block':
      return `{${parts.join('; ')}}`;
    case 'function':
      return `${marks}fn ${code.receiver ? `${code.receiver}.` : ''}${code.name}(${parts.slice(1).join(', ')}) ${parts[0]}`;
    case 'class':
      return `${marks}class ${code.name}<${code.bases}> {${parts.join('; ')}}`;
    case 'import':
      return `import ${code.module}: ${code.names.map(({ imported, local }) => `${imported} as ${local}`).join(', ')}`;
    case 'catch':
      return `catch<${code.caught}> ${parts[0]}`;
    case 'other':
      return `other:${code.type}(${parts.join(', ')})`;
    default:
      return print(mapParts(code, (part) => name(part.span, parts[code.parts.indexOf(part)] ?? '')));
  }
}

/** The statements of a snippet, as the rules see them. */
export async function reading(path: string, text: string): Promise<string> {
  return (await parse(path, text)).code.parts.map(show).join('; ');
}

export const words = (text: string) => text.trim().split(/\s+/);

/** Those of the texts that a pattern or a predicate takes. */
export function taken(test: RegExp | ((text: string) => unknown) | undefined, texts: readonly string[]): string[] {
  return texts.filter((text) => (test instanceof RegExp ? test.test(text) : test?.(text)));
}
