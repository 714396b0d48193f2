import { useEffect, useState } from 'preact/hooks';
import type { Answer } from './server.js';

/** Asks again whenever `key` changes. The last answer stays until the next one is there. */
export function useAnswer<T>(key: string, ask: () => Promise<Answer<T>>): Answer<T> | undefined {
  const [latest, setLatest] = useState<Answer<T>>();
  useEffect(() => {
    let isWanted = true;
    void ask().then((answer) => isWanted && setLatest(answer));
    return () => {
      isWanted = false;
    };
  }, [key]);
  return latest;
}
