const HEAD_CHARS = 3;
const CHARS_AFTER_DIFFERENCE = 4;

function sharedLength(a: string, b = ''): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** Labels for ids that would read alike if cut at `room` characters. Each keeps the part in which it differs. */
export function shortNames(ids: readonly string[], room: number): Map<string, string> {
  const sorted = ids.toSorted();
  return new Map(
    sorted.map((id, place) => {
      const shared = Math.max(sharedLength(id, sorted[place - 1]), sharedLength(id, sorted[place + 1]));
      const end = Math.min(id.length, shared + CHARS_AFTER_DIFFERENCE);
      return [id, end <= room ? id : `${id.slice(0, HEAD_CHARS)}…${id.slice(end - room + HEAD_CHARS + 1)}`];
    }),
  );
}
