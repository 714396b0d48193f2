// Mutation tools need a green suite, and have no common way to leave a test out. So it is skipped in their copy.
import type { TestId } from '../../schema/values/check-result.js';

/** Edits a file so that the test with this name does not run. No line moves. */
type Skip = (text: string, name: string) => string;

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** A test's function, without its class or module before it and its parameters after it. */
function functionOf(name: string): string {
  const [path = ''] = name.split(/[[/(]| with data set | #\d+$/);
  return escaped(
    path
      .trim()
      .split(/ > |::|\./)
      .at(-1) ?? '',
  );
}

const inJavaScript: Skip = (text, name) => {
  const title = escaped(
    name
      .replace(/ #\d+$/, '')
      .split(' > ')
      .at(-1) ?? '',
  ).replace(/['"`]/g, '\\\\?$&');
  return text.replace(new RegExp(`(?<![\\w.])(it|test)(?:\\.\\w+)?(?=\\(\\s*(['"\`])${title}\\2)`, 'g'), '$1.skip');
};

function editing(declaration: (name: string) => string, replacement: string): Skip {
  return (text, name) => text.replace(new RegExp(declaration(functionOf(name)), 'g'), replacement);
}

const SKIPS: readonly (readonly [files: RegExp, skip: Skip])[] = [
  [/\.[cm]?[jt]sx?$/, inJavaScript],
  [/\.py$/, editing((name) => `\\bdef (?=${name}\\()`, '$&_')],
  [/_test\.go$/, editing((name) => `\\bfunc (?=${name}\\()`, '$&_')],
  [
    /\.rs$/,
    editing((name) => `(?<!ignore\\] (?:pub )?(?:async )?)(?:pub )?(?:async )?fn ${name}\\(\\)`, '#[ignore] $&'),
  ],
  [/\.php$/, editing((name) => `function ${name}\\([^{]*\\{`, "$& $$this->markTestSkipped('red');")],
];

/** The files in which some of the tests could be found, with those tests skipped. */
export function withTestsSkipped(texts: ReadonlyMap<string, string>, tests: readonly TestId[]): Map<string, string> {
  const edited = new Map<string, string>();
  for (const { file, name } of tests) {
    const text = edited.get(file) ?? texts.get(file);
    const skipped = text && SKIPS.find(([files]) => files.test(file))?.[1](text, name);
    if (skipped && skipped !== text) edited.set(file, skipped);
  }
  return edited;
}
