// Makes untrusted text safe for a line of GitHub's Markdown: it cannot format, link, mention or close anything.

import { oneLine } from '../../base/text.js';

/** No backticks in the text can close it. */
export function codeSpan(text: string, maxChars = 300): string {
  const line = oneLine(text, maxChars) || ' ';
  const ticks = '`'.repeat((line.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0) + 1);
  return /^`|`$/.test(line) ? `${ticks} ${line} ${ticks}` : `${ticks}${line}${ticks}`;
}

/** GitHub finds mentions, references, addresses, emoji and formulas after it has undone the escapes. */
const ACTIVE_WORD = /[@$]|#\d|GH-\d|:\/\/|www\.|:[\w+-]+:/i;
const MARKUP = /[\\`*_~[\]<>&|#]/g;
/** A word, or a phrase that its author put in backticks. */
const PIECE = /(?<=^| )([("']*)`([^`]+)`([)"'.,;:!?]*)(?= |$)|[^ ]+/g;

/** For the middle of a line. */
export function plainText(text: string, maxChars = 300): string {
  return oneLine(text, maxChars).replace(PIECE, (piece, open?: string, code?: string, close?: string) => {
    if (code !== undefined) return `${open}${codeSpan(code, maxChars)}${close}`;
    return ACTIVE_WORD.test(piece) ? codeSpan(piece, maxChars) : piece.replace(MARKUP, '\\$&');
  });
}
