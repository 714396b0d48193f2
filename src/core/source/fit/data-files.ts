import { parse as parseYaml } from 'yaml';
import { type Code, collection, literal, pair } from '../code.js';
import type { Span } from '../syntax.js';

export const DATA_FILE = /\.(?:json|ya?ml|[ct]sv|txt)$/;
const MANIFEST =
  /(?:^|\/)(?:\.|package(?:-lock)?\.json|composer\.json|[tj]sconfig|pnpm-|requirements|alembic\.|dare[.-])/;

export function isDataFile(path: string): boolean {
  return DATA_FILE.test(path) && !MANIFEST.test(path);
}

/** A data file as the table that it would be in code. One that does not parse holds no table. */
export function tableIn(path: string, text: string): Code {
  const span: Span = { path, line: 1, endLine: text.split('\n').length, start: 0, end: text.length };
  if (!/\.(?:json|ya?ml)$/.test(path)) {
    const rows = text
      .split(/\r?\n/)
      .filter(Boolean)
      .map((row) => row.split(row.includes('\t') ? '\t' : /\s*(?:=>?|[,;|])\s*/));
    return codeOf(
      rows.map((cells) => cells.map((cell) => (/^-?[\d.]+$/.test(cell) ? Number(cell) : cell))),
      span,
    );
  }
  try {
    return codeOf(path.endsWith('.json') ? JSON.parse(text) : parseYaml(text, { logLevel: 'silent' }), span);
  } catch {
    return collection(span, []);
  }
}

function codeOf(value: unknown, span: Span, depth = 0): Code {
  // YAML's anchors can make a value hold itself.
  if (depth > 8) return literal(span, null);
  if (Array.isArray(value))
    return collection(
      span,
      value.map((item) => codeOf(item, span, depth + 1)),
    );
  if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') return literal(span, value);
  if (typeof value !== 'object' || value === null) return literal(span, null);
  return collection(
    span,
    Object.entries(value).map(([key, item]) => pair(span, literal(span, key), codeOf(item, span, depth + 1))),
  );
}
