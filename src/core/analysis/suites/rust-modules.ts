import { bracedStart } from '../source/languages/rust-macros.js';

const TEST_MODULE = /^#\[cfg\((?:all\()?test\b.*\]\s*(?:#\[.*\]\s*)*(?:pub(?:\(\w+\))? )?mod \w+\s*[;{]/gm;

/** The top-level `#[cfg(test)]` modules of a Rust file. */
function testModulesIn(source: string): string[] {
  return [...source.matchAll(TEST_MODULE)].map(({ 0: opening, index }) => {
    if (opening.endsWith(';')) return opening;
    return opening.slice(0, -1) + bracedStart(source.slice(index + opening.length - 1));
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
