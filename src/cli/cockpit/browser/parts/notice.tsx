import './notice.css';
import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Trouble } from '../data/server.js';
import { plain } from './format.js';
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
      <strong>{plain(trouble.message)}</strong>
      <p>
        <Sentence text={`Hint: ${trouble.hint}.`} /> {children}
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

/** Whether the text was copied, and the props that make a button copy it. */
export function useCopy(text: string): [boolean, { onClick(): void; onBlur(): void }] {
  const [isCopied, setCopied] = useState(false);
  const onClick = (): Promise<void> => navigator.clipboard.writeText(text).then(() => setCopied(true));
  return [isCopied, { onClick, onBlur: () => setCopied(false) }];
}

/** A command, which a click copies. */
export function Command({ text }: { text: string }): JSX.Element {
  const [isCopied, copying] = useCopy(text);
  return (
    <button type="button" class="command" {...copying}>
      <code>{text}</code>
      <span>{isCopied ? 'Copied' : 'Copy'}</span>
    </button>
  );
}
