/** A shorter quotation would match almost any text. */
const MIN_QUOTED_CHARS = 4;

/** Case, line breaks, Markdown and punctuation differ between a text and an honest quotation of it. */
function normalise(text: string): string {
  const folded = text.normalize('NFKC').toLowerCase();
  // Scripts that are written without spaces are compared letter by letter.
  const words = folded.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[\p{L}\p{M}\p{N}]+/gu);
  return words?.join(' ') ?? '';
}

export function isExistingBehaviour(requirement: string): boolean {
  return /^existing behaviou?r$/.test(normalise(requirement));
}

/** Whether the words appear in the text, in their order. An ellipsis may stand for words that are left out. */
export function isQuotedFrom(quotation: string, text: string): boolean {
  const parts = quotation
    .split(/\.{3}|…/)
    .map(normalise)
    .filter(Boolean);
  if (!parts.some((part) => part.length >= MIN_QUOTED_CHARS)) return false;
  const words = ` ${normalise(text)} `;
  let from = 0;
  for (const part of parts) {
    const at = words.indexOf(` ${part} `, from);
    if (at === -1) return false;
    from = at + part.length + 1;
  }
  return true;
}
