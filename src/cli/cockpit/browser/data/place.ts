import { useEffect, useLayoutEffect, useState } from 'preact/hooks';

/** What the page shows. It is kept after the `#`, so that reloading and the back button work. */
export interface Place {
  readonly run?: string;
  readonly view?: string;
  readonly task?: string;
  /** The `seq` to which the run is wound back. Absent: the present. */
  readonly at?: number;
  /** The run to compare with. */
  readonly other?: string;
}

/** Changes the given fields. Changing the run resets every other field except the view. */
export type Go = (change: Place) => void;

/** Browsers limit how often the address may change, and the slider moves at every frame. */
const SETTLE_MS = 150;

function readPlace(): Place {
  const { run, view, task, at = '', other } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  return { run, view, task, other, at: /^[1-9]\d*$/.test(at) ? Number(at) : undefined };
}

export function linkTo(place: Place): string {
  const fields = Object.entries(place).flatMap(([name, value]) => (value === undefined ? [] : [[name, `${value}`]]));
  return `#${new URLSearchParams(fields)}`;
}

/** What Back undoes. Moving the slider, or from one task to the next, would bury those steps. */
function isNewStep(from: Place, to: Place): boolean {
  const stepOf = ({ run, view, task, other }: Place): string => JSON.stringify([run, view, other, task === undefined]);
  return from.run !== undefined && stepOf(from) !== stepOf(to);
}

export function usePlace(): [Place, Go] {
  const [place, setPlace] = useState(readPlace);
  useEffect(() => {
    const follow = (): void => setPlace(readPlace());
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  useLayoutEffect(() => {
    if (isNewStep(readPlace(), place)) return history.pushState(null, '', linkTo(place));
    if (readPlace().run === undefined) return history.replaceState(null, '', linkTo(place));
    const timer = setTimeout(() => history.replaceState(null, '', linkTo(place)), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [place]);
  return [place, (change) => setPlace((old) => ({ ...(change.run ? { view: old.view } : old), ...change }))];
}
