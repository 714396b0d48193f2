import type { JSX } from 'preact';
import { Sentence } from './notice.js';
import { Pill } from './status.js';

interface Finding {
  readonly severity: string;
  readonly message: string;
  readonly file?: string;
  readonly line?: number;
  readonly rule?: string;
}

export function Findings({ findings = [] }: { findings?: readonly Finding[] }): JSX.Element | null {
  if (findings.length === 0) return null;
  return (
    <ul class="findings" aria-label="Findings">
      {findings.map(({ severity, message, file, line, rule }, index) => (
        <li key={index}>
          <Pill status={severity} /> {file && <code>{line ? `${file}:${line}` : file}</code>}{' '}
          <span class="quiet">{rule}</span>
          <p>
            <Sentence text={message} />
          </p>
        </li>
      ))}
    </ul>
  );
}
