import { parse as parseYaml } from 'yaml';
import { type Code, collection, literal, pair } from '../syntax/code.js';
import type { Span } from '../syntax/syntax.js';

export const DATA_FILE = /\.(?:json|ya?ml|[ct]sv|txt)$/;
const MANIFEST =
  /(?:^|\/)(?:\.|package(?:-lock)?\.json|composer\.json|[tj]sconfig|pnpm-|requirements|alembic\.|dare[.-])/;
/** YAML's anchors can make a value hold itself. */
const MAX_DEPTH = 8;

export function isDataFile(path: string): boolean {
  return DATA_FILE.test(path) && !MANIFEST.test(path);
}

/** A data file as the table that it would be in code. */
export function tableIn(path: string, text: string): Code {
  const lines = text.split(/\r?\n/);
  const span: Span = { path, line: 1, endLine: lines.length, start: 0, end: text.length };
  if (path.endsWith('.json')) return jsonTable(text, span);
  if (/\.ya?ml$/.test(path)) return parsedTable(() => parseYaml(text, { logLevel: 'silent' }), span);
  const rows = lines.filter(Boolean).map((line) => line.split(line.includes('\t') ? '\t' : /\s*(?:=>?|[,;|])\s*/));
  return codeOf(
    rows.map((cells) => cells.map((cell) => (/^-?\d+(?:\.\d+)?$/.test(cell) ? Number(cell) : cell))),
    span,
  );
}

export function jsonTable(text: string, span: Span): Code {
  return parsedTable(() => JSON.parse(text), span);
}

/** A file that does not parse has no table. */
function parsedTable(parse: () => unknown, span: Span): Code {
  try {
    return codeOf(parse(), span);
  } catch {
    return collection(span, []);
  }
}

function codeOf(value: unknown, span: Span, depth = 0): Code {
  if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') return literal(span, value);
  if (typeof value !== 'object' || value === null || depth > MAX_DEPTH) return literal(span, null);
  if (Array.isArray(value))
    return collection(
      span,
      value.map((item) => codeOf(item, span, depth + 1)),
    );
  return collection(
    span,
    Object.entries(value).map(([key, item]) => pair(span, literal(span, key), codeOf(item, span, depth + 1))),
  );
}
