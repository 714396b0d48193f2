import type { ComponentChild, JSX } from 'preact';

/** Labelled values, side by side. One that is `undefined` is left out. */
export function Facts({ of }: { of: Readonly<Record<string, ComponentChild>> }): JSX.Element {
  const known = Object.entries(of).filter(([, value]) => value !== undefined);
  return (
    <dl class="facts">
      {known.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
