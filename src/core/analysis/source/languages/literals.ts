import { literal, template } from '../syntax/code.js';
import type { Rule } from './language.js';

export const asNull: Rule = (node) => literal(node.span, null);
export const asBoolean: Rule = (node) => literal(node.span, node.text.toLowerCase() === 'true');

export const asNumber: Rule = (node) => {
  const value = Number(node.text.replaceAll('_', '').replace(/(?:n|[iu](?:\d+|size)|(?<!^0x.*)f\d\d)$/, ''));
  return literal(node.span, Number.isNaN(value) ? node.text : value);
};

const ESCAPES: Readonly<Record<string, string>> = {
  n: '\n',
  b: '\b',
  f: '\f',
  t: '\t',
  r: '\r',
  '\\': '\\',
  "'": "'",
  '"': '"',
  '`': '`',
};

function unescaped(text: string): string {
  return text.replace(
    /\\(?:(u[\da-f]{4}|x[\da-f]{2})|(.))/gi,
    (whole: string, hex: string | undefined, letter: string) =>
      hex ? String.fromCharCode(Number.parseInt(hex.slice(1), 16)) : (ESCAPES[letter] ?? whole),
  );
}

export const asQuoted: Rule = (node) => literal(node.span, unescaped(node.text.replace(/^b?.|.$/gs, '')));

export const asTemplate: Rule = (node, lower) => template(node.span, lower.all(node.children));
export const asText: Rule = (node) => literal(node.span, unescaped(node.text));
