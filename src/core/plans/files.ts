import type { State } from '../state.js';
import type { ViewFile } from '../views/files.js';

export function planFiles(_state: State): ViewFile[] {
  return [];
}
