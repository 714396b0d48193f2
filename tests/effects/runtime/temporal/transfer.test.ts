import { mkdtempSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { transferRefs } from '../../../../src/core/engine/workers/names.js';
import { outgoingPayload, type RemoteEffect, returningPayload } from '../../../../src/core/engine/workers/payload.js';
import type { Reply } from '../../../../src/core/engine/workers/protocol.js';
import { acceptReply } from '../../../../src/effects/runtime/temporal/accept.js';
import { receiveCode, receiveMessage, sendTransfer } from '../../../../src/effects/runtime/temporal/transfer.js';
import { openWorkerBlobs } from '../../../../src/effects/runtime/temporal/worker-site.js';
import { openBlobs } from '../../../../src/effects/store/journal/blobs.js';
import { initRepo, openRepo, type Repo } from '../../../../src/effects/system/git/repo.js';
import { createProject } from '../../../support/project.js';

/** A coordinator and a worker that share nothing but a bare repository. The worker's repository is the project. */
async function twoMachines() {
  const project = createProject({ 'a.txt': 'a\n' });
  const folder = () => mkdtempSync(join(project.outside, 'folder-'));
  const url = join(project.outside, 'relay.git');
  const home = folder();
  project.git('init', '-q', '--bare', url);
  project.git('clone', '-q', '--no-local', '.', home);
  const base = { commit: project.git('rev-parse', 'HEAD'), tree: project.git('rev-parse', 'HEAD^{tree}') };
  const site = {
    runId: 'r1',
    repo: await openRepo(home),
    root: home,
    cacheDir: folder(),
    env: {},
    blobs: openBlobs(folder()),
  };
  const worker = { repo: await openRepo(project.root), blobs: openBlobs(folder()) };
  const refs = transferRefs({ runId: 'r1', effect: 7, epoch: 1 }, 'back');
  const postAt = (repo: Repo) => ({ repo, url, refs, signal: new AbortController().signal, tempDir: folder() });
  const text = await worker.blobs.put('said');
  const outcome = {
    prompt: text,
    answer: text,
    excerpt: 'said',
    usage: { usd: 1, tokens: 2 },
    cacheKey: 'k',
    durationMs: 3,
  };

  async function answer(input: object, reply: object, commit?: string) {
    const cargo = { ...returningPayload({ kind: 'checks', worker: 'w', runs: [] }, commit), blobs: [text] };
    const label = await sendTransfer(postAt(worker.repo), { worker: 'w', ...reply } as Reply, cargo, worker.blobs);
    return acceptReply(site, postAt(site.repo), label, { runId: 'r1', id: 7, epoch: 3, input } as RemoteEffect);
  }
  const build = { kind: 'agent', mode: 'build', task: 't', attempt: 1, candidate: 1, base, from: base };
  return { project, folder, site, base, postAt, outcome, build, answer };
}

describe('what comes back from a worker', () => {
  it('counts under the current claim, with its patch worked out again from the tree', async () => {
    const { project, site, outcome, build, answer } = await twoMachines();
    const tree = project.commit({ 'b.txt': 'b\n' });
    const order = await answer(build, { kind: 'agent', outcome, tree }, project.git('rev-parse', 'HEAD'));
    expect(order).toMatchObject({
      type: 'finishAgent',
      data: { effect: 7, epoch: 3, worker: 'w', outcome: { work: { rev: { tree }, files: ['b.txt'], lines: 1 } } },
    });
    expect(await site.blobs.text(outcome.answer)).toBe('said');
  });

  it('is refused unless it is a whole answer to what was asked', async () => {
    const { project, base, outcome, build, answer } = await twoMachines();
    const tree = project.commit({ 'b.txt': 'b\n' });
    const agent = { kind: 'agent', outcome };
    const checks = { kind: 'checks', checks: [{ definition: { kind: 'build' } }, { definition: { kind: 'test' } }] };
    const passed = (check: number, kind: string) => ({
      check,
      kind,
      result: { status: 'passed', summary: '' },
      durationMs: 1,
    });
    const cases: [object, object, string, string?][] = [
      [build, { ...agent, outcome: { ...outcome, usage: { usd: -5, tokens: 0 } } }, 'not a reply'],
      [build, { ...agent, tree, outcome: { ...outcome, log: `sha256:${'0'.repeat(64)}` } }, 'blob sha256:000'],
      [build, agent, 'holds no work'],
      [build, { ...agent, tree }, 'tree that it names did not come'],
      [build, { ...agent, tree }, 'tree that it names did not come', base.commit],
      [{ ...build, mode: 'read-only' }, { ...agent, tree }, 'holds edits'],
      [
        { ...build, mode: 'scratch', schema: { type: 'number' } },
        { ...agent, outcome: { ...outcome, value: 'x' } },
        'schema',
      ],
      [checks, agent, 'another kind of effect'],
      [checks, { kind: 'checks', runs: [passed(0, 'test')] }, 'not asked for'],
      [checks, { kind: 'checks', runs: [passed(1, 'test'), passed(1, 'test')] }, 'not asked for'],
    ];
    for (const [input, reply, flaw, commit] of cases) await expect(answer(input, reply, commit)).rejects.toThrow(flaw);
  });

  it('is refused if its tree holds a `.git`', async () => {
    const { project, base, outcome, build, answer } = await twoMachines();
    const repo = await openRepo(project.root);
    const tree = await repo.git(['mktree'], { input: `040000 tree ${base.tree}\t.git\n` });
    const commit = project.git('commit-tree', '-m', 'work', tree);
    await expect(answer(build, { kind: 'agent', outcome, tree }, commit)).rejects.toThrow('fsck error');
  });
});

describe('a transfer', () => {
  it("brings a check's trees and files to an empty machine, and keeps the files out of both repositories", async () => {
    const { folder, site, base, postAt } = await twoMachines();
    const bytes = Buffer.from([0xff, 0x0d, 0x0a, 0x00, 0x41]);
    const [blob, log] = [await site.blobs.put(bytes), await site.blobs.put('a log')];
    const report = await site.blobs.put(JSON.stringify({ command: ['t'], runners: [], exitCode: 0, tests: [], log }));
    const since = await site.repo.git(['mktree'], { input: `040000 tree ${base.tree}\tolder\n` });
    const definitions = [
      { kind: 'held-out', files: [{ path: 'h', blob }] },
      { kind: 'fit', base: since },
    ];
    const checks = definitions.map((definition) => ({ definition, known: false }));
    const input = { kind: 'checks', base: base.tree, subject: base, checks, suites: [{ tree: base.tree, report }] };
    const label = await sendTransfer(postAt(site.repo), { hello: 1 }, outgoingPayload(input as never), site.blobs);

    const empty = await initRepo(folder(), '');
    const papers = await receiveMessage(postAt(empty), label);
    await receiveCode(postAt(empty), false);
    expect([papers.message, papers.blobs.get(blob)]).toEqual(['{"hello":1}', bytes]);
    expect(new Set(papers.blobs.keys())).toEqual(new Set([blob, log, report]));
    expect(await empty.git(['show', `${since}:older/a.txt`])).toBe('a');
    for (const repo of [site.repo, empty]) {
      expect(await repo.git(['cat-file', '--batch-all-objects', '--batch'])).not.toMatch(/hello|a log/);
    }
  });

  it('holds only the end of a huge log', async () => {
    const { outside } = createProject({}, { git: false });
    const blobs = openWorkerBlobs(join(outside, 'blobs'), []);
    writeFileSync(join(outside, 'log'), `${'.'.repeat(33 * 2 ** 20)}the error`);
    const id = await blobs.putFiles([join(outside, 'log')]);
    expect(statSync(blobs.path(id)).size).toBeLessThan(33 * 2 ** 20);
    const text = await blobs.text(id);
    expect([text.slice(0, 9), text.slice(-9)]).toEqual(['[alembic]', 'the error']);
  });
});
