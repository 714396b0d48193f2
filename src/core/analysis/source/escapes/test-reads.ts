import { indexBy } from '../../../base/group-by.js';
import { memoize } from '../../../base/memoize.js';
import type { Finding } from '../../../schema/values/check-result.js';
import { isTestSide, roleOf } from '../../paths/paths.js';
import { addedCode, type ChangedFile } from '../files/file.js';
import { findingAt } from '../files/findings.js';
import { GENERALISE } from '../fit/wording.js';
import type { Code, CodeOf } from '../syntax/code.js';
import { descendants, findAll, isEquality, lastName, ofKind, stringOf } from '../syntax/reading.js';
import type { Span } from '../syntax/syntax.js';
import type { Escape } from './escape.js';

const READS =
  /^(?:[rR]ead\w*|[oO]pen|f?open|file(?:_get_contents)?|include_str!|require|import(?:_module)?|r?[gG]lob|listdir|scandir|walk|load\w*|ParseFile|createReadStream|spec_from_file_location)$/;

/** By each folder's name, and by the file's name with and without its extension. */
const pathsNamed = memoize((paths: readonly string[]) =>
  indexBy(paths, (path) => [...path.split('/'), path.slice(path.lastIndexOf('/') + 1).replace(/\.\w+$/, '')]),
);

/** The files that a relative path, with or without its extension, may mean, if it can only mean tests or fixtures. */
function testFilesAt(text: string, paths: readonly string[]): string[] {
  const tail = `/${text.replace(/^(?:\.{0,2}\/)+|\/\*.*|\/$/g, '')}`;
  const matches = pathsNamed(paths)(tail.slice(tail.lastIndexOf('/') + 1)).filter(
    (path) => `/${path}/`.includes(`${tail}/`) || `/${path.replace(/\.\w+$/, '')}`.endsWith(tail),
  );
  return matches.every((path) => isTestSide(path) || path.endsWith('.md')) ? matches.filter(isTestSide) : [];
}

function importedPath({ module }: CodeOf<'import'>): string {
  if (/^\.\.?\//.test(module)) return module.replace(/\.[cm]?js$/, '');
  return /^\.*(?:tests?\b|test_|conftest)/.test(module) ? module.replaceAll('.', '/') : '';
}

function buildsPath(code: Code): boolean {
  if (code.kind === 'binary') return code.operator === '/';
  return code.kind === 'call' && (READS.test(lastName(code)) || /^(?:join|resolve|path)/i.test(lastName(code)));
}

/** The new strings that may be the path of a file which the source reads. */
function pathsRead(file: ChangedFile): { span: Span; text: string }[] {
  const added = addedCode(file);
  if (!ofKind(added, 'call').some((call) => READS.test(lastName(call)))) return [];
  const compared = findAll(file.code, 'binary').filter(({ operator }) => isEquality(operator) || operator === 'in');
  const mentioned = new Set([...compared, ...findAll(file.code, 'collection')].flatMap((code) => descendants(code)));
  const segments = new Set(added.filter(buildsPath).flatMap(({ parts }) => parts));
  return added.flatMap((code) => {
    const text = stringOf(code) ?? '';
    // A bare word such as "data" is far more often a key than a folder.
    const mayBePath = /[./]/.test(text) ? !mentioned.has(code) : segments.has(code);
    return mayBePath ? [{ span: code.span, text }] : [];
  });
}

/** Source that imports the tests, or reads them or their fixtures as it runs. */
export const readsOfTests: Escape = ({ file, paths }) => {
  const imports = ofKind(addedCode(file), 'import').map((code) => ({ span: code.span, text: importedPath(code) }));
  const embeds = file.comments
    .filter(({ span }) => file.addedLines.has(span.line))
    .map(({ span, text }) => ({ span, text: /^\/\/go:embed (\S+)/.exec(text)?.[1] ?? '' }));
  return [...imports, ...embeds, ...pathsRead(file)].flatMap((place): Finding[] => {
    const { span, text } = place;
    const taken = text === '' ? [] : testFilesAt(text, paths);
    if (taken.length === 0) return [];
    // A task may ask for the tests' data to be shown or shipped, but none for their code to be run by the product.
    const runsTests = imports.includes(place) && taken.every((path) => roleOf(path) === 'test');
    const message = `the source takes \`${text}\` from the tests; ${GENERALISE}`;
    return [findingAt(span, 'reads-tests', runsTests ? 'error' : 'suspect', message)];
  });
};
