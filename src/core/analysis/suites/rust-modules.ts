const TEST_MODULE = /^#\[cfg\((?:all\()?test\b.*\]\s*(?:#\[.*\]\s*)*(?:pub(?:\(\w+\))? )?mod \w+\s*[;{]/gm;
/** Braces, and the literals and comments whose braces do not count. */
const TOKEN = /r(#*)"[\s\S]*?"\1|"(?:\\[\s\S]|[^"\\])*"|'(?:\\.|[^'\\])'|\/\/.*|\/\*[\s\S]*?\*\/|[{}]/g;

/** The top-level `#[cfg(test)]` modules of a Rust file. */
function testModulesIn(source: string): string[] {
  return [...source.matchAll(TEST_MODULE)].map(({ 0: opening, index }) => {
    if (opening.endsWith(';')) return opening;
    const body = source.slice(index + opening.length);
    let depth = 1;
    for (const { 0: token, index: at } of body.matchAll(TOKEN)) {
      if (token === '{') depth += 1;
      if (token === '}') depth -= 1;
      if (depth === 0) return opening + body.slice(0, at + 1);
    }
    return opening + body;
  });
}

/** One version's code with another version's test modules. */
export function withTestModules(source: string, from: string): string {
  const own = testModulesIn(source);
  const wanted = testModulesIn(from);
  if (own.join() === wanted.join()) return source;
  // So that a change to the tests alone gives back the other version exactly, whose results may be known.
  const codeOf = (text: string, modules: string[]): string =>
    modules.reduce((rest, module) => rest.replace(module, ''), text).trimEnd();
  const code = codeOf(source, own);
  return code === codeOf(from, wanted) ? from : `${[code, ...wanted].join('\n\n')}\n`;
}
