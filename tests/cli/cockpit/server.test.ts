import { once } from 'node:events';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, it } from 'vitest';
import { createProject, dagProject, type Project, withAgent } from '../../support/project.js';
import { serve } from './serve.js';

interface Options {
  headers?: Record<string, string>;
  body?: object | string;
}

/** Through `node:http`, because `fetch` will not send another Host. */
async function connect(project: Project, env?: Record<string, string>) {
  const server = await serve(project, env);
  async function bare(path: string, { headers, body }: Options = {}) {
    const sent = request({ host: '127.0.0.1', port: server.port, path, headers, method: body ? 'POST' : 'GET' });
    sent.end(typeof body === 'object' ? JSON.stringify(body) : body);
    const [response] = await once(sent, 'response');
    const content = await text(response);
    const isJson = response.headers['content-type'].startsWith('application/json');
    return { status: response.statusCode, headers: response.headers, body: isJson ? JSON.parse(content) : content };
  }
  const ask = (path: string, options: Options = {}) =>
    bare(path, { ...options, headers: { authorization: `Bearer ${server.token}`, ...options.headers } });
  return { ...server, bare, ask };
}

async function parkedRun() {
  const tasks = [
    { id: 'keys', tier: 'T4' },
    { id: 'terms', markers: ['legal'] },
  ];
  const project = dagProject(tasks, withAgent('true'));
  expect((await project.alembic('run', 'alembic.dag.yaml', '--yes')).code).toBe(7);
  const ruling = (action: string, subject: string) => {
    const asked = project.events().find(({ type, data }) => type === 'approval.requested' && data.task === subject);
    return { action, subject, digest: asked.data.digest };
  };
  return { project, ruling, id: project.runIds()[0] as string };
}

const RULINGS = '/api/runs/latest/rulings';

describe('alembic serve', () => {
  it('admits only its token, from its own origin, on a loopback name', async () => {
    const { project, ruling } = await parkedRun();
    const { bare, ask, port, token } = await connect(project);
    const before = project.events();
    const reads = ['/', '/cockpit.js', '/cockpit.css', '/api/runs', '/api/runs/latest/events', '/nowhere'];
    const requests = [
      ...reads.map((path) => ({ path, body: undefined })),
      { path: RULINGS, body: ruling('approve', 'keys') },
    ];

    for (const { path, body } of requests) {
      expect((await bare(path, { body })).status, path).toBe(401);
      expect((await bare(`${path}?token=`, { body })).status, path).toBe(401);
      expect((await bare(`${path}?token=${token.slice(1)}`, { body })).status, path).toBe(401);
      expect((await bare(path, { body, headers: { cookie: `token=${token}` } })).status, path).toBe(401);
      for (const host of [`rebound.test:${port}`, `127.0.0.1.rebound.test:${port}`])
        expect((await ask(path, { body, headers: { host } })).status, `${path} as ${host}`).toBe(403);
      for (const origin of ['https://other.test', `http://127.0.0.1:${port + 1}`, 'null'])
        expect((await ask(path, { body, headers: { origin } })).status, `${path} from ${origin}`).toBe(403);
    }
    expect(project.events()).toEqual(before);

    const turnedAway = await bare('/');
    expect(turnedAway.body).toMatch(/^error: the token is missing or wrong\nhint: open the link/);
    const page = await bare(`/?token=${token}`, { headers: { host: `localhost:${port}` } });
    expect(page.status).toBe(200);
    expect(page.body).not.toMatch(/<style|style=|<script(?![^>]* src=)/);
    for (const { headers } of [page, turnedAway]) {
      expect(headers['content-security-policy']).toMatch(/^default-src 'none'; script-src 'self'; style-src 'self';/);
      expect(headers['content-security-policy']).toContain("frame-ancestors 'none'");
      expect(headers).toMatchObject({ 'referrer-policy': 'no-referrer', 'cache-control': 'no-store' });
      expect(headers['set-cookie']).toBeUndefined();
    }
  });

  it("gives the engine's rulings, on the question that was seen, and never for the run's own agent", async () => {
    const { project, ruling, id } = await parkedRun();
    const [person, agent] = await Promise.all([
      connect(project, { ALEMBIC_ACTOR: 'reviewer' }),
      connect(project, { ALEMBIC_RUN_ID: id }),
    ]);
    const before = project.events();
    const approval = ruling('approve', 'keys');

    const ownRun = await agent.ask(RULINGS, { body: approval });
    expect(ownRun.body.error.message).toBe(`an agent of run ${id} may not approve its own run`);
    const steering = { note: { text: 'a' }, rework: { task: 'keys', reason: 'a' }, sync: {} };
    for (const [name, body] of Object.entries(steering)) {
      const { error } = (await agent.ask(`/api/runs/${id}/${name}`, { body })).body;
      expect(error.message).toBe(`an agent of run ${id} may not ${name} its own run`);
    }
    for (const path of ['/api/changes/--output=x', '/api/file-diff?after=HEAD:alembic.dag.yaml', `/course/${id}`])
      expect((await person.ask(path)).status).toBe(400);
    expect((await person.bare(`${RULINGS}?token=${agent.token}`, { body: approval })).status).toBe(401);
    const stale = await person.ask(RULINGS, { body: { ...approval, digest: 'of an earlier question' } });
    expect([stale.status, stale.body.error.code]).toEqual([409, 'stale']);
    for (const body of ['{not json', { ...approval, action: 'cancel' }, { ...approval, digest: undefined }])
      expect((await person.ask(RULINGS, { body })).status).toBe(400);
    expect((await person.ask(RULINGS, { body: { ...approval, reason: 'x'.repeat(70_000) } })).status).toBe(413);
    expect(project.events()).toEqual(before);

    await person.ask(RULINGS, { body: { ...approval, reason: 'read it' } });
    const { body: report } = await person.ask(RULINGS, { body: ruling('reject', 'terms') });
    expect(report.approvals).toEqual([]);
    expect(project.events().filter(({ type }) => /^approval\.(granted|rejected)/.test(type))).toMatchObject([
      { type: 'approval.granted', actor: 'reviewer', data: { task: 'keys', by: 'reviewer', reason: 'read it' } },
      { type: 'approval.rejected', data: { task: 'terms' } },
    ]);
    expect((await person.ask(RULINGS, { body: approval })).status).toBe(409);
  });

  it('reads on from a cursor, stops at damage, and serves no file but a blob', async () => {
    const { project, ruling, id } = await parkedRun();
    const { ask } = await connect(project);
    const eventsAfter = async (cursor = '') => (await ask(`/api/runs/${id}/events?cursor=${cursor}`)).body;
    const first = await eventsAfter();
    expect(first.events).toEqual(project.events());
    expect((await ask('/api/runs')).body.runs).toMatchObject([{ id, status: 'WAITING', approvals: 2 }]);

    await ask(RULINGS, { body: ruling('approve', 'keys') });
    const second = await eventsAfter(first.cursor);
    expect([...first.events, ...second.events]).toEqual(project.events());
    expect((await ask('/api/runs')).body.runs).toMatchObject([{ approvals: 1 }]);
    expect((await ask(`/api/runs/${id}/diff/${id}`)).body.same).toBe(true);

    const { blob } = first.events[0].data.scope.files.dag;
    expect((await ask(`/api/runs/${id}/blobs/${blob}`)).body).toEqual({
      text: project.read('alembic.dag.yaml'),
      whole: true,
    });
    const journal = join(project.runDir(), 'events.jsonl');
    const outside = [
      `${id}/blobs/sha256:..%2Fevents.jsonl`,
      `..%2Fruns%2F${id}/events`,
      `${id}/diff/${encodeURIComponent(journal)}`,
    ];
    for (const path of [...outside, `${id}/events?cursor=-1`])
      expect((await ask(`/api/runs/${path}`)).status, path).toBe(400);
    project.write({ [join(project.runDir(), 'blobs', blob.slice(7))]: 'changed' });
    expect((await ask(`/api/runs/${id}/blobs/${blob}`)).body.error.message).toContain('does not match its name');

    const whole = project.read(journal);
    project.write({ [journal]: whole.replace('approval.granted', 'approval.grunted') });
    const damaged = await eventsAfter();
    expect(damaged.events).toEqual(first.events);
    expect(damaged.damage.message).toContain(`damaged at line ${first.events.length + 1}`);
    expect((await ask('/api/runs')).body.runs).toMatchObject([{ id, status: 'UNREADABLE' }]);
    project.write({ [journal]: whole.slice(0, whole.indexOf('\n') + 1) });
    expect((await eventsAfter(second.cursor)).damage.message).toContain('cut short');
  });

  it('starts without runs and writes nothing, names a port that is taken, and stops on Ctrl-C', async () => {
    const project = createProject({}, { git: false });
    const { ask, port, stop } = await connect(project);
    expect((await ask('/api/runs')).body.runs).toEqual([]);
    const rival = await project.alembic('serve', '--port', String(port));
    expect(rival).toMatchObject({ code: 2, stderr: expect.stringContaining(`port ${port} is in use\nhint:`) });
    expect((await stop()).exitCode).toBe(130);
    expect(project.exists('.alembic')).toBe(false);
  });
});
