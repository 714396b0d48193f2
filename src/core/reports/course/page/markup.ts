import { html as escaping, raw } from 'hono/html';
import MarkdownIt from 'markdown-it';
import { printable } from '../../../base/text.js';

export type Markup = ReturnType<typeof escaping>;

/** Escapes every interpolated string, including characters that would reorder the line. */
export function html(strings: TemplateStringsArray, ...values: unknown[]): Markup {
  return escaping(strings, ...values.map((value) => (typeof value === 'string' ? printable(value) : value)));
}

/** Renders Markdown without scripts, images or links. */
export function prose(text: string): Markup {
  const markdown = new MarkdownIt({ html: false }).disable(['link', 'image', 'autolink', 'reference']);
  const tokens = markdown.parse(printable(text), {});
  // Its headings go below those of the page.
  for (const token of tokens) if (token.type.startsWith('heading_')) token.tag = 'h4';
  return html`<div class="prose">${raw(markdown.renderer.render(tokens, markdown.options, {}))}</div>`;
}

export type Tone = 'good' | 'warn' | 'bad' | 'plain';

export function chip(text: string, tone: Tone = 'plain'): Markup {
  return html`<span class="chip ${tone}">${text}</span>`;
}

/** A collapsed section for technical details. */
export function folded(summary: string, body: unknown): Markup {
  return html`<details><summary>${summary}</summary><div class="folded">${body}</div></details>`;
}

export function list(items: readonly unknown[], className = ''): Markup | undefined {
  if (items.length === 0) return undefined;
  return html`<ul class="${className}">${items.map((item) => html`<li>${item}</li>`)}</ul>`;
}

/** Names and their values. One that has no value is left out. */
export function facts(pairs: readonly (readonly [name: string, value: unknown])[]): Markup {
  const rows = pairs.map(([name, value]) => value !== undefined && html`<dt>${name}</dt><dd>${value}</dd>`);
  return html`<dl class="facts">${rows}</dl>`;
}

export function code(text: string): Markup {
  return html`<code>${text}</code>`;
}

/** Formats a journal time to the minute. */
export function moment(at: string): Markup {
  return html`<time datetime="${at}">${at.slice(0, 16).replace('T', ' ')} UTC</time>`;
}
