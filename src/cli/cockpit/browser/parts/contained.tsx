import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useErrorBoundary } from 'preact/hooks';
import { Problem } from './notice.js';

/** An error boundary: shows an error in place of a part that fails to render. It tries again when `until` changes. */
export function Contained({ until, children }: { until: unknown; children: ComponentChildren }): JSX.Element {
  const [error, reset] = useErrorBoundary();
  useEffect(reset, [until]);
  if (!error) return <>{children}</>;
  const hint =
    'see whether `alembic audit` finds a fault in the run; if not, this is a bug in alembic: please report it';
  return <Problem trouble={{ message: `this cannot be shown: ${error.message}`, hint }} />;
}
