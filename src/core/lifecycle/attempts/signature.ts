import { digestOf } from '../../base/digest.js';
import { withoutColours } from '../../base/text.js';

const NOISE: readonly (readonly [RegExp, string])[] = [
  [/\d{4}-\d\d-\d\d[t ]\d\d[:_]\d\d[:_]\d\d(?:[._,]\d+)?(?:z|[+-]\d\d:?\d\d)?/g, '<ts>'],
  [/\b\d\d?:\d\d:\d\d(?:\.\d+)?\b/g, '<ts>'],
  [/\b[a-z]:\\[^\s:'"]+/g, '<path>'],
  [/(?:file:\/\/)?(?:\/[^\s/:'"()]+){2,}/g, '<path>'],
  [/\b(?:0x[0-9a-f]+|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{8,})\b/g, '<hex>'],
  [/\b(?:\d+m)?\d+(?:\.\d+)? ?(?:ns|µs|us|ms|s|secs?|seconds?|milliseconds?|min|minutes?)\b/g, '<duration>'],
  [/\b(duration\w*|elapsed|time)(['":= ]+)\d+(?:\.\d+)?/g, '$1$2<duration>'],
  [/(\.\w+|<path>|<anonymous>|node:[\w/]+)(?::\d+)+|:\d+:(?:\d+:?)?/g, '$1:<line>'],
  [/\b(line|pid|node:)\s?\d+|\(\d+,\d+\)/g, '<line>'],
  [/^\s*>?\s*\d+\s*\|/gm, '<line>|'],
  [/\s+/g, ' '],
];

/** Takes out what differs between two runs of one failure: paths, times, addresses, line numbers and colours. */
export function normaliseOutput(text: string): string {
  const plain = withoutColours(text).toLowerCase();
  return NOISE.reduce((rest, [pattern, placeholder]) => rest.replace(pattern, placeholder), plain).trim();
}

/** Only the end of a long output is compared. Where its start was cut depends on noise further on. */
const COMPARED_CHARS = 1500;

/** Eight hex digits of a SHA-256. */
export function failureSignature(check: string, text: string): string {
  const bytes = atob(
    digestOf([check, normaliseOutput(text).slice(-COMPARED_CHARS)])
      .slice(0, 8)
      .replaceAll('-', '+')
      .replaceAll('_', '/'),
  );
  return [...bytes.slice(0, 4)].map((byte) => byte.charCodeAt(0).toString(16).padStart(2, '0')).join('');
}
