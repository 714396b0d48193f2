import { roleOf } from '../paths/paths.js';

/** Code that must be proved. Without a symbol, it is the whole file. */
export interface Target {
  readonly file: string;
  readonly symbol?: string;
}

const TAG = /(?<![`'"\w])@dare-formal(?![\w-])(?:[ \t]*:[ \t]*([\p{L}_$][\p{L}\p{N}_$.']*))?/u;
const COMMENT_OPENER = /\/\/|\/\*|\/-|--|#|^\s*(?:\*|$)/;
const LINES_TO_DECLARATION = 4;

const KEYWORD = 'function|predicate|method|lemma|theorem|def|abbrev|fn|func|const|let|var';
const NAME = String.raw`[\p{L}_$][\p{L}\p{N}_$.']*`;
// Between the keyword and the name may be Dafny's attributes or Go's receiver.
const BY_KEYWORD = new RegExp(
  String.raw`\b(?:${KEYWORD})\b[\s*]*(?:(?:method|fn)\s+)?(?:\{:[^}]*\}\s*|\([^)]*\)\s*)*(${NAME})`,
  'u',
);
const BY_PARAMETERS = new RegExp(
  String.raw`^\s*(?:(?:public|private|protected|static|async)\s+)*(${NAME})\s*[(<]`,
  'u',
);
const CONTAINER = /^[\w\s]*\b(?:class|module|namespace|impl)\s/;

/** A tag in a document or a test marks nothing. */
export function canBeTagged(path: string): boolean {
  return roleOf(path) === 'source' || /\.(?:dfy|lean)$/.test(path);
}

export function tagsIn(file: string, text: string): Target[] {
  if (!canBeTagged(file)) return [];
  const lines = text.split('\n');
  return lines.flatMap((line, index) => {
    const tag = TAG.exec(line);
    const code = tag ? codeBeforeComment(line.slice(0, tag.index)) : undefined;
    if (code === undefined) return [];
    const symbol = tag?.[1]?.replace(/\.$/, '') ?? firstDeclared([code, ...codeAfter(lines, index)]);
    return [symbol ? { file, symbol } : { file }];
  });
}

export function declares(text: string, symbol: string): boolean {
  return text.split('\n').some((line) => BY_KEYWORD.exec(line)?.[1] === symbol);
}

/** `path` or `path::symbol`, from `verification.formal.modules`. */
export function moduleTarget(module: string): Target {
  const [path = '', ...symbol] = module.split('::');
  const file = path.replace(/^\.\//, '');
  return symbol.length > 0 ? { file, symbol: symbol.join('::') } : { file };
}

export function describeTarget({ file, symbol }: Target): string {
  return symbol ? `${file}::${symbol}` : file;
}

/** `undefined` if no comment starts in this part of the line. */
function codeBeforeComment(start: string): string | undefined {
  const withoutStrings = start.replace(/"[^"]*"|'[^']*'|`[^`]*`/g, '""');
  const opener = COMMENT_OPENER.exec(withoutStrings);
  const code = opener ? withoutStrings.slice(0, opener.index) : undefined;
  const isInString = /["`]|[\s(=]'/.test(code?.replaceAll('""', '') ?? '');
  return isInString ? undefined : code;
}

/** The rest of a doc comment and any decorators do not count towards the distance. */
function codeAfter(lines: readonly string[], index: number): string[] {
  const rest = lines.slice(index + 1).map((line) => line.replace(/^\s*@\[[^\]]*\]/, ''));
  return rest.filter((line) => !/^\s*(?:\/\/|\/\*|\/-|\*|--|-\/|#|@)/.test(line)).slice(0, LINES_TO_DECLARATION);
}

/** A tag on a class or a module marks all that is in the file. */
function firstDeclared(lines: readonly string[]): string | undefined {
  for (const line of lines) {
    if (CONTAINER.test(line)) return undefined;
    const name = (BY_KEYWORD.exec(line) ?? BY_PARAMETERS.exec(line))?.[1];
    if (name) return name;
  }
  return undefined;
}
