/** One character for each byte of the text's UTF-8, which is how files and logs are searched. */
export function asBytes(text: string): string {
  return Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join('');
}

/** Inside longer text the value may begin at any of three offsets. Characters shared with its neighbours are cut. */
function base64Spellings(bytes: string): string[] {
  const inside = [0, 1, 2].map((offset) =>
    btoa(' '.repeat(offset) + bytes).slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3)),
  );
  const urlSafe = inside.map((text) => text.replaceAll('+', '-').replaceAll('/', '_'));
  // `base64` and `openssl` break their lines at these widths.
  const lines = [76, 64].flatMap((width) => inside[0]?.match(new RegExp(`.{${width}}`, 'g')) ?? []);
  return [btoa(bytes), ...inside, ...urlSafe, ...lines];
}

const hexOf = (char: string, digits: number): string => char.charCodeAt(0).toString(16).padStart(digits, '0');

function jsonSpellings(value: string): string[] {
  const json = JSON.stringify(value).slice(1, -1);
  const escaping = (chars: RegExp): string => json.replace(chars, (char) => `\\u${hexOf(char, 4)}`);
  const nested = JSON.stringify(json).slice(1, -1);
  return [json, asBytes(json), nested, json.replaceAll('/', '\\/'), escaping(/[^ -~]/g), escaping(/[<>&]/g)];
}

function urlSpellings(bytes: string): string[] {
  const escaping = (chars: RegExp): string => bytes.replace(chars, (char) => `%${hexOf(char, 2).toUpperCase()}`);
  const strict = escaping(/[^\w.~-]/g);
  const lowerCase = strict.replace(/%../g, (code) => code.toLowerCase());
  return [strict, lowerCase, strict.replaceAll('%20', '+'), escaping(/[^\w.~!*'()-]/g), escaping(/[^\w.~/-]/g)];
}

/** The value as it is, and in the encodings that programs commonly write it in. */
export function spellingsOf(value: string): string[] {
  const bytes = asBytes(value);
  const hex = [...bytes].map((char) => hexOf(char, 2)).join('');
  const utf16 = [...value].join('\0');
  const encoded = [...jsonSpellings(value), ...urlSpellings(bytes), ...base64Spellings(bytes), hex, utf16];
  return [...new Set([value, bytes, ...encoded])];
}
