import { symlinkSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { createProject, type Files } from '../../support/project.js';

/** A project whose worktrees find a package's tools in a folder above them, so that nothing is copied. */
export function withTools(files: Files, toolPackage: 'js' | 'runners' = 'runners') {
  const project = createProject(files);
  const modules = resolve(import.meta.dirname, '..', toolPackage, 'node_modules');
  symlinkSync(modules, join(project.outside, 'node_modules'));
  project.env.PATH = [join(modules, '.bin'), project.env.PATH].join(delimiter);
  Object.assign(project.env, {
    DO_NOT_TRACK: '1',
    TURBO_TELEMETRY_DISABLED: '1',
    NX_DAEMON: 'false',
    NX_NO_CLOUD: 'true',
  });
  return project;
}
