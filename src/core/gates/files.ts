import type { State } from '../state.js';
import type { ViewFile } from '../views/files.js';

export function gateFiles(_state: State): ViewFile[] {
  return [];
}
