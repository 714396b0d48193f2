import { type Board, BoardSpec } from '../gates/councils/board.js';
import { fault, type Path, type Source } from './source.js';

/** The config's `board`, which may be written in all the ways that a plan's may. */
export function readBoard(source: Source, typed: unknown): Board | undefined {
  if (typed === undefined) return undefined;
  const { data, error } = BoardSpec.safeParse(typed);
  const [issue] = error?.issues ?? [];
  if (!issue) return data;
  const path = ['board', ...issue.path] as Path;
  return fault(source, path, `${path.join('.')}: ${issue.message}`, 'docs/gates.md shows how to write a board');
}
