// The grammar reads a macro's body and arguments as bare tokens. Where they hold expressions they are disguised as
// functions and calls, in text of the same length, so that every place in the file stays where it is.

const KNOWN_CALL =
  /\b(\w*assert\w*|format|e?print(?:ln)?|write(?:ln)?|panic|todo|unimplemented|unreachable|matches|cfg|include_str|(?:option_)?env)!\(/g;
const RULE_START =
  /\bmacro_rules!(\s*)(\w+)(\s*)\{(\s*)\(((?:\s*\$\w+:\s*(?:expr|literal|ident|tt)\s*,?)*\s*)\)(\s*=>\s*)(?=\{)/g;
/** Braces, and the literals and comments whose braces do not count. */
const BRACE = /r(#*)"[\s\S]*?"\1|"(?:\\[\s\S]|[^"\\])*"|'(?:\\.|[^'\\])'|\/\/.*|\/\*[\s\S]*?\*\/|[{}]/g;

const blank = (text: string): string => text.replace(/\S/g, ' ');

/** The text up to and including the brace that closes the one with which it starts. */
export function bracedStart(text: string): string {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(BRACE)) {
    if (token === '{') depth += 1;
    if (token === '}') depth -= 1;
    if (depth === 0) return text.slice(0, index + 1);
  }
  return text;
}

/** A macro of one rule, with plain arguments and no repetition, which does what a helper function would. */
function asFunction(text: string, start: RegExpExecArray): string | undefined {
  const [head, beforeName = '', name = '', afterName = '', beforeRule = '', params = '', arrow = ''] = start;
  const rest = text.slice(start.index + head.length);
  const body = bracedStart(rest);
  const [end] = /^\s*;?\s*\}/.exec(rest.slice(body.length)) ?? [];
  if (end === undefined || /\$\(|\bfn \$/.test(body)) return undefined;
  const signature = `${'fn'.padEnd('macro_rules!'.length)}${beforeName}${name}${afterName} ${beforeRule}(${params})`;
  return `${signature}${blank(arrow)}${body}${blank(end)}`.replaceAll('$', '_');
}

function ownMacrosAsFunctions(text: string): string {
  const names = new Set<string | undefined>();
  let done = '';
  for (const start of text.matchAll(RULE_START)) {
    const helper = start.index < done.length ? undefined : asFunction(text, start);
    if (helper === undefined) continue;
    done += text.slice(done.length, start.index) + helper;
    names.add(start[2]);
  }
  const defined = done + text.slice(done.length);
  return defined.replace(/\b(\w+)!\(/g, (call, name: string) => (names.has(name) ? `${name} (` : call));
}

export function macrosAsCalls(text: string): string {
  return ownMacrosAsFunctions(text)
    .replace(KNOWN_CALL, '$1_(')
    .replace(/\bvec!\[/g, '    [');
}
