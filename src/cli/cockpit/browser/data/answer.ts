import { useEffect, useState } from 'preact/hooks';
import type { Answer } from './server.js';

/** Fetches again whenever `key` changes. The last result stays until the next one arrives. */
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
