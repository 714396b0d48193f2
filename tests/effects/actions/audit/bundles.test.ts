import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { existsSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync, gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { auditRecord } from '../../../../src/effects/actions/audit/audit.js';
import { planRerun } from '../../../../src/effects/actions/audit/rerun.js';
import { packFits } from '../../../../src/effects/actions/records/pack-size.js';
import { withRecord } from '../../../../src/effects/actions/records/record.js';
import { openProject } from '../../../../src/effects/store/project/project.js';
import { haltFrom } from '../../../../src/effects/system/refused.js';
import { type Member, rechained, tarOf } from '../../../core/reports/audit/forge.js';
import { createProject } from '../../../support/project.js';
import { BLOB, dag, given, type Story } from '../../../support/story.js';

const TYPES = { commit: 1, tree: 2, blob: 3, delta: 7 };
type GitObject = { type: keyof typeof TYPES; body: Buffer; base?: string };

const idOf = ({ type, body }: GitObject) =>
  hash('sha1', Buffer.concat([Buffer.from(`${type} ${body.length}\0`), body]));
const varint = (value: number): number[] =>
  value < 128 ? [value] : [128 | (value % 128), ...varint(Math.floor(value / 128))];

function packOf(objects: GitObject[]) {
  const parts = objects.flatMap(({ type, body, base = '' }) => [
    Buffer.from([128 | (TYPES[type] << 4) | (body.length & 15), ...varint(body.length >> 4)]),
    Buffer.from(base, 'hex'),
    deflateSync(body),
  ]);
  const content = Buffer.concat([Buffer.from('PACK\0\0\0\x02\0\0\0'), Buffer.from([objects.length]), ...parts]);
  return Buffer.concat([content, hash('sha1', content, 'buffer')]);
}

const FILE: GitObject = { type: 'blob', body: Buffer.from('text') };
const journalOf = (story: Story) => rechained(story.entries);

/** A run that has only started, at a commit with one file of this name. */
function bundleWith(name: string, { extra = [] as GitObject[], withFile = true } = {}): [Member, Member] {
  const tree: GitObject = {
    type: 'tree',
    body: Buffer.concat([Buffer.from(`100644 ${name}\0`), Buffer.from(idOf(FILE), 'hex')]),
  };
  const who = 'A <a@example.com> 1 +0000';
  const commit: GitObject = {
    type: 'commit',
    body: Buffer.from(`tree ${idOf(tree)}\nauthor ${who}\ncommitter ${who}\n\nbase\n`),
  };
  const story = given(dag({ a: [] }));
  Object.assign(story.entries[0]?.data ?? {}, { base: { commit: idOf(commit), tree: idOf(tree) } });
  return [
    { path: 'events.jsonl', body: journalOf(story) },
    { path: 'objects.pack', body: packOf([commit, tree, ...(withFile ? [FILE] : []), ...extra]) },
  ];
}

function open(bytes: Buffer, use: Parameters<typeof withRecord>[2] = auditRecord) {
  const { root } = createProject({}, { git: false });
  writeFileSync(join(root, 'run.tgz'), bytes);
  return withRecord(openProject(root, {}), 'run.tgz', use).catch(haltFrom);
}

const SOUND = bundleWith('file');
const refusal = (code: string, message: RegExp) => ({ code, message: expect.stringMatching(message) });

describe('a bundle', () => {
  it('is read, also when tar has packed it again', async () => {
    const repacked = [
      { path: './', type: 'Directory' } as const,
      ...SOUND.map((member) => ({ ...member, path: `./${member.path}` })),
    ];
    expect(await open(tarOf(SOUND))).toMatchObject({ ok: true });
    expect(await open(gunzipSync(tarOf(repacked)))).toMatchObject({ ok: true });
  });

  it('is read whole, however well its logs compress', async () => {
    const logs = [1, 2].map((byte) => Buffer.alloc(6 * 1024 ** 2, byte));
    const blobs = logs.map((body) => ({ path: `blobs/${hash('sha256', body)}`, body }));
    const sizesOf = ({ blobsDir = '' }) => readdirSync(blobsDir).map((name) => statSync(join(blobsDir, name)).size);
    expect(await open(tarOf([...blobs, ...SOUND]), sizesOf)).toEqual(logs.map(({ length }) => length));
  });

  it('may hold nothing but its own plain files', async () => {
    const { outside } = createProject({}, { git: false });
    const target = join(outside, 'escaped');
    const strays: Member[] = [
      { path: target, body: 'x' },
      { path: `blobs/../../..${target}`, body: 'x' },
      { path: 'blobs', type: 'SymbolicLink', linkpath: outside },
      { path: `blobs/${BLOB.slice(7)}`, type: 'Link', linkpath: 'events.jsonl' },
      { path: 'events.jsonl', type: 'FIFO' },
      { path: 'repo/.git/config', body: '[core]' },
    ];
    for (const stray of strays)
      expect(await open(tarOf([stray, ...SOUND]))).toMatchObject(refusal('bad-input', /not part of a bundle/));
    expect(existsSync(target)).toBe(false);
  });

  it.each([
    ['is cut short', tarOf(SOUND).subarray(0, 300), /is damaged/],
    [
      'goes on past its end',
      Buffer.concat([tarOf(SOUND), gzipSync(Buffer.alloc(8 * 1024 ** 2))]),
      /more than its files/,
    ],
    ['has two journals', tarOf([...SOUND, SOUND[0]]), /events.jsonl twice/],
    ['has no objects', tarOf([SOUND[0]]), /no objects.pack/],
    [
      'has text for a pack',
      tarOf([SOUND[0], { path: 'objects.pack', body: 'this is no pack at all' }]),
      /objects are invalid/,
    ],
    ['lacks a file of a tree', tarOf(bundleWith('file', { withFile: false })), /objects are invalid/],
    ['has .. in a tree', tarOf(bundleWith('..')), /hasDotdot/],
    ['has .git in a tree', tarOf(bundleWith('.GIT')), /hasDotgit/],
  ])('is damaged if it %s', async (_, bytes, message) => {
    expect(await open(bytes)).toMatchObject(refusal('journal-damaged', message));
  });

  it('is damaged wherever it is cut', async () => {
    const { root } = createProject({}, { git: false });
    const whole = tarOf(SOUND);
    for (let length = whole.length - 1; length > 2; length -= 3) {
      writeFileSync(join(root, 'run.tgz'), whole.subarray(0, length));
      const outcome = await withRecord(openProject(root, {}), 'run.tgz', auditRecord).catch(haltFrom);
      expect(outcome).toMatchObject(refusal('journal-damaged', /is damaged/));
    }
  });

  it('is refused by the sizes that it states, before they are reached', async () => {
    const hugeFile = { path: `blobs/${BLOB.slice(7)}`, size: 5 * 1024 ** 3 };
    expect(await open(tarOf([hugeFile]))).toMatchObject(refusal('bad-input', /too large: its files/));
    const delta: GitObject = { type: 'delta', base: idOf(FILE), body: Buffer.from([4, ...varint(2 ** 40)]) };
    expect(await open(tarOf(bundleWith('file', { extra: [delta] })))).toMatchObject(
      refusal('bad-input', /its git objects/),
    );
  });

  it.each([
    ['its folder', '"prefix":""', '"prefix":"../../"'],
    ['a test report', '"report.xml"', '"/report.xml"'],
    ['a held-out test', '"hidden.test.js"', '"../hidden.test.js"'],
  ])('is not run again if the path of %s leads out', async (_, honest, bent) => {
    const config = { testReport: 'report.xml', verification: { enabled: true } };
    const story = given(dag({ a: { heldOut: [{ path: 'hidden.test.js', blob: BLOB }] } }), { config }).complete('a');
    const body = rechained(JSON.parse(JSON.stringify(story.entries).replaceAll(honest, bent)));
    const bytes = tarOf([{ path: 'events.jsonl', body }, SOUND[1]]);
    expect(await open(bytes, planRerun)).toMatchObject(refusal('bad-input', /leads out of the project/));
  });
});

it("adds up a real pack's objects, deltas included", () => {
  const text = Array.from({ length: 2000 }, (_, line) => `line ${line}\n`).join('');
  const project = createProject({ a: text, b: `${text}more\n` });
  const pack = execFileSync('git', ['pack-objects', '--stdout', '--revs', '--delta-base-offset', '-q'], {
    cwd: project.root,
    input: 'HEAD\n',
  });
  expect([packFits(pack, 20, 2 * text.length), packFits(pack, 20, 2 * text.length + 1000)]).toEqual([false, true]);
});
