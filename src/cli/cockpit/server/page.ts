import { html } from 'hono/html';

const ICON =
  "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'%3E%3Cpath fill='%235b5bd6' d='M5 1h6v1.5h-1V6l4.3 7a1.3 1.3 0 0 1-1.1 2H2.8a1.3 1.3 0 0 1-1.1-2L6 6V2.5H5z'/%3E%3C/svg%3E";

export function page(token: string): ReturnType<typeof html> {
  return html`<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>alembic</title>
    <link rel="icon" href="${ICON}">
    <link rel="stylesheet" href="/cockpit.css?token=${token}">
    <script type="module" src="/cockpit.js?token=${token}"></script>
  </head>
  <body><noscript>The cockpit needs JavaScript. <code>alembic status</code> does not.</noscript></body>
</html>`;
}
