import { head } from '../../../base/text.js';
import type { Finding } from '../../../schema/values/check-result.js';
import type { Span } from '../syntax/syntax.js';

export function findingAt(span: Span, rule: string, severity: Finding['severity'], message: string): Finding {
  return { rule, severity, file: span.path, line: span.line, message };
}

const MAX_QUOTED_CHARS = 120;
const MAX_READ_CHARS = 4000;

export function quoteLine(text: string): string {
  return `\`${head(text.trim().slice(0, MAX_READ_CHARS).replace(/\s+/g, ' '), MAX_QUOTED_CHARS)}\``;
}

/** The first finding of each rule on each line. */
export function oncePerLine(findings: readonly Finding[]): Finding[] {
  const seen = new Set<string>();
  return findings.filter(({ rule, file, line }) => {
    const place = `${rule}\n${file}\n${line}`;
    return !seen.has(place) && seen.add(place);
  });
}
