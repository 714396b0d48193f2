import { useEffect, useState } from 'preact/hooks';
import type { Overview } from '../../api.js';
import { repeat } from './repeat.js';
import { server, type Trouble } from './server.js';

const POLL_MS = 1000;

/** The last overview stays while requests fail. */
export function useOverview(): { overview?: Overview; trouble?: Trouble } {
  const [overview, setOverview] = useState<Overview>();
  const [trouble, setTrouble] = useState<Trouble>();
  useEffect(
    () =>
      repeat(POLL_MS, async () => {
        const { value, trouble } = await server.overview();
        setTrouble(trouble);
        if (value) setOverview((old) => (JSON.stringify(old) === JSON.stringify(value) ? old : value));
      }),
    [],
  );
  return { overview, trouble };
}
