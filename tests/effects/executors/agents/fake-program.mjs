// Stands in for an agent program. Its nth start plays the nth act of the script in the folder that it is given, or
// else the last one, and notes in calls.jsonl what it was sent.
import { spawn } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

const [folder, ...argv] = process.argv.slice(2);
const callsFile = join(folder, 'calls.jsonl');
const acts = JSON.parse(readFileSync(join(folder, 'acts.json'), 'utf8'));
const earlier = existsSync(callsFile) ? readFileSync(callsFile, 'utf8').split('\n').length - 1 : 0;
const act = acts[Math.min(earlier, acts.length - 1)];

const print = (line) => process.stdout.write(`${typeof line === 'string' ? line : JSON.stringify(line)}\n`);

function note(details) {
  const child = act.child ? spawn('sleep', ['600'], { detached: true, stdio: 'ignore' }) : undefined;
  child?.unref();
  const call = { argv, env: process.env, cwd: process.cwd(), pid: process.pid, childPid: child?.pid, ...details };
  appendFileSync(callsFile, `${JSON.stringify(call)}\n`);
}

function writeFiles() {
  for (const [path, content] of Object.entries(act.files ?? {})) writeFileSync(path, content);
}

function end() {
  if (act.stderr) process.stderr.write(act.stderr);
  if (act.signal) process.kill(process.pid, act.signal);
  if (act.hang) process.on('SIGTERM', () => {});
  if (act.hang) setInterval(() => act.chatter && print({ type: 'noise' }), 20);
  process.exitCode = act.code ?? 0;
}

function stream() {
  note({ prompt: readFileSync(0, 'utf8') });
  writeFiles();
  for (const event of act.events ?? []) print(event);
  end();
}

/** Plays a recorded ACP conversation: each entry is an answer to a request of the client, or a message to it. */
async function converse() {
  const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
  const received = [];
  const send = (message) => print({ jsonrpc: '2.0', ...message });
  const receive = async () => {
    const { value, done } = await lines.next();
    if (done) process.exit(0);
    // The client answers a line that is not JSON with an error.
    if (JSON.parse(value).error) return receive();
    received.push(JSON.parse(value));
    return received.at(-1);
  };
  let request;
  for (const entry of act.acp) {
    const [[kind, body]] = Object.entries(entry);
    request ??= await receive();
    if (kind === 'raw') print(body);
    else if (kind === 'update') send({ method: 'session/update', params: body });
    else if (kind === 'permission') {
      send({ id: `ask-${received.length}`, method: 'session/request_permission', params: body });
      await receive();
    } else {
      send(kind === 'error' ? { id: request.id, error: body } : { id: request.id, result: body });
      request = undefined;
    }
  }
  note({ received });
  end();
  process.stdin.destroy();
}

if (act.acp) await converse();
else stream();
