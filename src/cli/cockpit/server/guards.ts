import type { Context, MiddlewareHandler } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import { timingSafeEqual } from 'hono/utils/buffer';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { Halt } from '../../../core/schema/events/runs.js';

/** Any port is allowed, since a tunnel may change it. The host name is what a DNS rebinding attack cannot forge. */
const LOOPBACK_HOST = /^(?:127\.0\.0\.1|localhost|\[::1\])(?::\d+)?$/i;

const LOCKED = { baseUri: ["'none'"], formAction: ["'none'"], frameAncestors: ["'none'"] };
const HEADERS = { referrerPolicy: 'no-referrer', strictTransportSecurity: false, xFrameOptions: 'DENY' };

const forCockpit = secureHeaders({
  ...HEADERS,
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'"],
    styleSrc: ["'self'"],
    connectSrc: ["'self'"],
    imgSrc: ['data:'],
    ...LOCKED,
    requireTrustedTypesFor: ["'script'"],
  },
});

/** The course has its styles inline. The sandbox gives it no script and an origin of its own. */
const forCourse = secureHeaders({
  ...HEADERS,
  contentSecurityPolicy: { defaultSrc: ["'none'"], styleSrc: ["'unsafe-inline'"], ...LOCKED, sandbox: [] },
});

export const strictHeaders: MiddlewareHandler = (context, next) =>
  (context.req.path.startsWith('/course/') ? forCourse : forCockpit)(context, next);

/** Sends an error in the CLI's format: JSON for a program, and two lines for a person. */
export function fail(context: Context, status: ContentfulStatusCode, error: Halt): Response {
  if (context.req.path.startsWith('/api/')) return context.json({ error }, status);
  return context.text(`error: ${error.message}\nhint: ${error.hint}\n`, status);
}

/**
 * Every request needs the token. It is never put in a cookie: a browser sends cookies to every port of a host, and so
 * to any server that an agent has started.
 */
export function admitting(token: string): MiddlewareHandler {
  const hint = 'open the link that `alembic serve` printed; each start prints a new one';
  return async (context, next) => {
    const refuse = (status: 401 | 403, message: string): Response =>
      fail(context, status, { code: 'refused', message, hint });
    const { host = '', origin, authorization } = context.req.header();
    context.header('Cache-Control', 'no-store');
    if (!LOOPBACK_HOST.test(host)) return refuse(403, 'the cockpit answers only to a loopback address');
    if (origin !== undefined && origin !== `http://${host}`) return refuse(403, 'the request came from another site');
    const given = authorization?.replace(/^Bearer /i, '') ?? context.req.query('token') ?? '';
    if (!(await timingSafeEqual(token, given))) return refuse(401, 'the token is missing or wrong');
    return next();
  };
}
