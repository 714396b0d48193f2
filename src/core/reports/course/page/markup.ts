import { html as escaping, raw } from 'hono/html';
import MarkdownIt from 'markdown-it';
import { printable } from '../../../base/text.js';

export type Markup = ReturnType<typeof escaping>;

/** Escapes every interpolated string, including characters that would reorder the line. */
export function html(strings: TemplateStringsArray, ...values: unknown[]): Markup {
  return escaping(strings, ...values.map((value) => (typeof value === 'string' ? printable(value) : value)));
}

/** It makes no script, image or link. A link is written out as its words and its address. */
function markdownRenderer(): InstanceType<typeof MarkdownIt> {
  const markdown = new MarkdownIt({ html: false });
  const { rules } = markdown.renderer;
  const { escapeHtml } = markdown.utils;
  rules.link_open = () => '';
  rules.link_close = (tokens, place) => {
    const link = tokens.slice(0, place).findLast(({ type }) => type === 'link_open');
    return link?.markup === 'autolink' ? '' : escapeHtml(` (${link?.attrGet('href')})`);
  };
  rules.image = (tokens, place) => escapeHtml(`${tokens[place]?.content} (${tokens[place]?.attrGet('src')})`);
  return markdown;
}

/** One line of Markdown, such as a title. */
export function phrase(text: string): Markup {
  return raw(markdownRenderer().renderInline(printable(text)));
}

/** The engine's own messages mark commands with backticks, and are otherwise plain text. */
export function sentence(text: string): Markup {
  const parts = text.split(/`([^`]+)`/).map((part, place) => (place % 2 === 1 ? code(part) : html`${part}`));
  return html`${parts}`;
}

export function prose(text: string): Markup {
  const markdown = markdownRenderer();
  const tokens = markdown.parse(printable(text), {});
  // Its headings stand below those of the page.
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
