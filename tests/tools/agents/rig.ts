// Runs the real, pinned agent programs against a mock model on loopback. They get an empty HOME, a made-up key and a
// PATH of their own, so that no login, key or agent of whoever runs the tests can be picked up.
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { AgentProfile } from '../../../src/core/schema/values/agent-profile.js';
import { findProgram } from '../../../src/effects/system/process/find-program.js';
import { type Model, type Script, startModel } from './model.js';
import { PROGRAMS, type RigAgent } from './programs.js';

export type { ModelReply, ModelRequest, Script } from './model.js';
export type { RigAgent } from './programs.js';

export const RIG_AGENTS = Object.keys(PROGRAMS) as RigAgent[];

const PINNED = fileURLToPath(new URL('./node_modules/.bin', import.meta.url));
const SYSTEM_TOOLS = [
  'git',
  'npm',
  'true',
  'grep',
  'sh',
  'bash',
  'env',
  'cat',
  'ls',
  'sleep',
  'ps',
  'which',
  'uname',
  'mkdir',
  'rm',
];

export interface Rig {
  /** The whole environment: pass it in place of `process.env`, never on top of it. */
  readonly env: Record<string, string>;
  /** For `agents` in the config. */
  readonly profile: AgentProfile;
  /** What the model was asked so far. */
  readonly requests: Model['requests'];
  stop(): Promise<void>;
}

/** `script` plays the model: it is called for each request that the agent makes. */
export async function startRig(agent: RigAgent, script: Script): Promise<Rig> {
  if (!existsSync(join(PINNED, agent))) throw new Error(`${agent} is missing: run \`npm ci\` in tests/tools/agents`);
  const program = PROGRAMS[agent];
  const model = await startModel(program, script);
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'alembic-rig-')));
  const [home, temp, bin] = ['home', 'tmp', 'bin'].map((name) => join(root, name));
  for (const folder of [home, temp, bin]) mkdirSync(folder);

  symlinkSync(process.execPath, join(bin, 'node'));
  symlinkSync(join(PINNED, agent), join(bin, agent));
  for (const tool of SYSTEM_TOOLS) {
    const path = findProgram(tool, process.env.PATH, root);
    if (path) symlinkSync(path, join(bin, tool));
  }
  for (const [path, text] of Object.entries(program.homeFiles(model.url))) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), text);
  }

  // The mock tunnels nothing, so a program that tried to reach its vendor would get no further than loopback.
  const noInternet = { HTTPS_PROXY: model.url, NO_PROXY: '127.0.0.1' };
  return {
    env: { PATH: bin, HOME: home, TMPDIR: temp, ...noInternet, ...program.env(model.url) },
    profile: { type: agent, model: program.model },
    requests: model.requests,
    async stop() {
      await model.stop();
      rmSync(root, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
