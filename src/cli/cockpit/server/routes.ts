import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { type Handler, Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { RefusalCode } from '../../../core/base/refusal.js';
import type { RunDiff } from '../../../core/reports/diff/diff.js';
import { compareRecords } from '../../../effects/actions/records/compare.js';
import { withRecord } from '../../../effects/actions/records/record.js';
import { findBaseMove } from '../../../effects/actions/runs/sync.js';
import type { Project } from '../../../effects/store/project/project.js';
import { resolveRunId, runDirOf } from '../../../effects/store/runs/store.js';
import { assetPath } from '../../../effects/system/assets.js';
import { haltFrom } from '../../../effects/system/refused.js';
import type { Overview } from '../api.js';
import { blobText } from './blob-text.js';
import { changesOf, diffOf, reviewPage } from './changes.js';
import { COMMAND_NAMES, submit, withRun } from './commands.js';
import { courseText } from './course.js';
import { disclosureReader } from './disclosures.js';
import { admitting, fail, strictHeaders } from './guards.js';
import { journalPage } from './journal-page.js';
import { page } from './page.js';
import { runLister } from './run-cards.js';

const STATUS_BY_REFUSAL: Partial<Record<RefusalCode, ContentfulStatusCode>> = {
  'bad-input': 400,
  refused: 409,
  stale: 409,
};

const smallBody = bodyLimit({
  maxSize: 64 * 1024,
  onError: (context) =>
    fail(context, 413, { code: 'bad-input', message: 'a request is at most 64 KiB', hint: 'give a shorter reason' }),
});

function asset(name: string, type: string): Handler {
  return async (context) =>
    context.body(await readFile(assetPath(`cockpit/${name}`), 'utf8'), 200, {
      'Content-Type': `${type}; charset=utf-8`,
    });
}

export function cockpitRoutes(project: Project, token: string): Hono {
  const dirOf = (id: string): string => runDirOf(project.root, resolveRunId(project.root, id));
  // Passes the runs' folders, so that an id cannot be used to name another file.
  const compare = (a: string, b: string): Promise<RunDiff> =>
    withRecord(project, dirOf(a), (left) => withRecord(project, dirOf(b), (right) => compareRecords(left, right)));
  const disclose = disclosureReader();
  const listRuns = runLister(project);
  const overview = (): Overview => ({ project: basename(project.root), actor: project.author.actor, runs: listRuns() });

  const routes = new Hono()
    .use(strictHeaders, admitting(token))
    .get('/', (context) => context.html(page(token)))
    .get('/cockpit.js', asset('cockpit.js', 'text/javascript'))
    .get('/cockpit.css', asset('cockpit.css', 'text/css'))
    .get('/course/:id', async (context) => context.html(await courseText(project.root, context.req.param('id'))))
    .get('/api/runs', (context) => context.json(overview()))
    .get('/api/runs/:id/events', (context) =>
      context.json(journalPage(dirOf(context.req.param('id')), context.req.query('cursor'), disclose)),
    )
    .get('/api/runs/:id/blobs/:blob', async (context) =>
      context.json(await blobText(dirOf(context.req.param('id')), context.req.param('blob'))),
    )
    .get('/api/runs/:id/diff/:other', async (context) =>
      context.json(await compare(context.req.param('id'), context.req.param('other'))),
    )
    .get('/api/runs/:id/summary', async (context) =>
      context.json(await reviewPage(project, dirOf(context.req.param('id')))),
    )
    .get('/api/changes/:commit', async (context) =>
      context.json(await changesOf(project, context.req.param('commit'), context.req.query('from'))),
    )
    .get('/api/file-diff', async (context) => context.json(await diffOf(project, context.req.query())))
    .get('/api/runs/:id/base', async (context) =>
      context.json({ moved: await withRun(project, context.req.param('id'), findBaseMove) }),
    )
    .notFound((context) =>
      fail(context, 404, { code: 'bad-input', message: 'there is no such page', hint: 'docs/cockpit.md lists them' }),
    )
    .onError((error, context) => {
      const halt = haltFrom(error);
      return fail(context, STATUS_BY_REFUSAL[halt.code] ?? 500, halt);
    });
  for (const name of COMMAND_NAMES) {
    routes.post(`/api/runs/:id/${name}`, smallBody, async (context) => {
      const body: unknown = await context.req.json().catch(() => undefined);
      return context.json(await submit(project, context.req.param('id'), name, body));
    });
  }
  return routes;
}
