import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import * as z from 'zod';
import type { Environment } from '../../../../core/base/secrets/secrets.js';
import { findProgram } from '../find-program.js';

const Interpreter = z.object({
  /** Where the PATH led, which may be a version manager's shim. */
  found: z.string(),
  executable: z.string(),
  base: z.string(),
  home: z.string(),
  version: z.string(),
  isVirtual: z.boolean(),
  /** Where a virtual environment of this version keeps its packages, relative to it. */
  packages: z.string(),
  stdlib: z.string(),
  siteDirs: z.array(z.string()),
  scriptDirs: z.array(z.string()),
});
export type Interpreter = z.infer<typeof Interpreter>;

const PROBE = `
import sys
sys.path = [path for path in sys.path if path]
import json, os, site, sysconfig
base = os.path.realpath(getattr(sys, "_base_executable", sys.executable))
sites = site.getsitepackages() + [site.getusersitepackages()]
user = [os.path.join(site.getuserbase(), "bin")] if site.ENABLE_USER_SITE else []
print(json.dumps({
    "found": sys.argv[1], "executable": sys.executable, "base": base,
    "home": sys._home or os.path.dirname(base),
    "version": "%d.%d.%d" % sys.version_info[:3],
    "isVirtual": sys.prefix != sys.base_prefix,
    "packages": sysconfig.get_path("purelib", "posix_prefix", {"base": "."}),
    "stdlib": os.path.dirname(os.__file__),
    "siteDirs": [path for path in sys.path if path in sites],
    "scriptDirs": user + [sysconfig.get_path("scripts"), os.path.dirname(sys.executable)],
}))`;

/** The Python 3 that the user's PATH gives in their own checkout, if it works. */
export async function findInterpreter(env: Environment, root: string): Promise<Interpreter | undefined> {
  const found = findProgram('python', env.PATH, root) ?? findProgram('python3', env.PATH, root);
  if (!found) return undefined;
  try {
    const options = { cwd: root, env: { ...env, PYTHONPATH: undefined }, timeout: 60_000 };
    const { stdout } = await promisify(execFile)(found, ['-B', '-c', PROBE, found], options);
    return Interpreter.parse(JSON.parse(stdout.trim().split('\n').at(-1) ?? ''));
  } catch {
    return undefined;
  }
}
