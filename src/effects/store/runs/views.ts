import { readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { renderCanvas } from '../../../core/reports/views/canvas.js';
import { type ViewFile, viewFiles } from '../../../core/reports/views/files.js';
import { type RunReport, runReport } from '../../../core/reports/views/report.js';
import type { State } from '../../../core/state/model/state.js';
import { errorCode, readIfPresent, replaceFile } from '../../system/files.js';
import { CANVAS_FILE } from '../../system/git/snapshot.js';
import type { Run } from './run.js';

/** A view can be written again at any time, so a folder that is full or read-only is no reason to fail. */
function writeView(path: string, content: () => string | Buffer): void {
  try {
    const wanted = content();
    if (readIfPresent(path) !== wanted.toString()) replaceFile(path, wanted);
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
  }
}

/** Beside the DAG for `execute`. An unattended run leaves the checkout alone, and keeps its canvas in its own folder. */
export function writeCanvas(root: string, state: State, report: RunReport): void {
  const dag = state.scope.files.dag?.path;
  if (state.kind === 'execute' && dag)
    writeView(join(dirname(resolve(root, dag)), CANVAS_FILE), () => renderCanvas(report));
}

export function writeViews(run: Run): RunReport {
  const { state } = run;
  const report = runReport(state);
  const contentOf = (file: ViewFile): string | Buffer => {
    if ('blob' in file) return readFileSync(run.blobs.path(file.blob));
    if ('json' in file) return `${JSON.stringify(file.json, null, 2)}\n`;
    return file.lines.map((line) => `${JSON.stringify(line)}\n`).join('');
  };
  for (const file of viewFiles(state, report)) writeView(join(run.dir, file.path), () => contentOf(file));
  writeView(join(run.dir, CANVAS_FILE), () => renderCanvas(report));
  writeCanvas(run.project.root, state, report);
  return report;
}
