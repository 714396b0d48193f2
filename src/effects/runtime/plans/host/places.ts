import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';

/** The file and line, as the user wrote them, of a position in a bundle. Lines count from 1, and columns from 0. */
export type Locate = (line: number, column: number) => string | undefined;

/** The module that joins a plan to its host. */
export const ENTRY_FILE = '<entry>';

const MAP_COMMENT = '//# sourceMappingURL=data:application/json;base64,';

export function locatorFor(script: string): Locate {
  const encoded = script.slice(script.lastIndexOf(MAP_COMMENT) + MAP_COMMENT.length);
  const map = new TraceMap(Buffer.from(encoded, 'base64').toString());
  return (line, column) => {
    const original = originalPositionFor(map, { line, column });
    const file = original.source === null ? ENTRY_FILE : decodeURIComponent(original.source);
    return file === ENTRY_FILE ? undefined : `${file}:${original.line}`;
  };
}
