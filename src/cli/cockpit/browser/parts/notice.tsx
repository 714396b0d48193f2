import './notice.css';
import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Trouble } from '../data/server.js';
import { capitalised, plain } from './format.js';
import type { Tone } from './status.js';

/** The engine's messages put commands in backticks. */
export function Sentence({ text }: { text: string }): JSX.Element {
  return (
    <>
      {plain(text)
        .split(/`([^`]+)`/)
        .map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part))}
    </>
  );
}

export function Notice({ tone, children }: { tone: Tone; children: ComponentChildren }): JSX.Element {
  return (
    <div class="notice" data-tone={tone} role={tone === 'bad' ? 'alert' : 'status'}>
      <span class="mark" aria-hidden="true" />
      <div>{children}</div>
    </div>
  );
}

export function Problem({ trouble, children }: { trouble: Trouble; children?: ComponentChildren }): JSX.Element {
  return (
    <Notice tone="bad">
      <strong>{capitalised(trouble.message)}</strong>
      <p>
        <Sentence text={`${capitalised(trouble.hint)}.`} /> {children}
      </p>
    </Notice>
  );
}

export function Empty({ title, children }: { title: string; children?: ComponentChildren }): JSX.Element {
  return (
    <div class="empty">
      <strong>{title}</strong>
      {children}
    </div>
  );
}

/** A command, which a click copies. */
export function Command({ text }: { text: string }): JSX.Element {
  const [isCopied, setCopied] = useState(false);
  const copy = (): Promise<void> => navigator.clipboard.writeText(text).then(() => setCopied(true));
  return (
    <button type="button" class="command" onClick={copy} onBlur={() => setCopied(false)}>
      <code>{text}</code>
      <span>{isCopied ? 'Copied' : 'Copy'}</span>
    </button>
  );
}
