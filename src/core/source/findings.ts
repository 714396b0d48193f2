import type { Finding } from '../checks/result.js';
import type { Span } from './syntax.js';

export function findingAt(span: Span, rule: string, severity: Finding['severity'], message: string): Finding {
  return { rule, severity, file: span.path, line: span.line, message };
}

/** The first finding of each rule on each line. */
export function oncePerLine(findings: readonly Finding[]): Finding[] {
  const seen = new Set<string>();
  return findings.filter(({ rule, file, line }) => {
    const place = `${rule}\n${file}\n${line}`;
    return !seen.has(place) && seen.add(place);
  });
}
