// The functions of this folder are evaluated inside the plan's realm, from their text. They can use only their
// arguments and the language's own globals.

/** Disables the clock, randomness, timers and I/O, under every name by which a plan could reach them. */
export function disableAmbient(closedGlobals: readonly string[], forbid: (used: string) => never): void {
  const replace = (owner: object, name: string, descriptor: PropertyDescriptor): void =>
    void Object.defineProperty(owner, name, { configurable: true, ...descriptor });

  // They exist, so that a library's `typeof` does no harm, but any use is refused.
  for (const name of closedGlobals) {
    const refuse = (): never => forbid(name);
    const value = new Proxy(class {}, { get: refuse, set: refuse, apply: refuse, construct: refuse });
    replace(globalThis, name, { value, writable: true });
  }

  Math.random = () => forbid('Math.random()');
  Date.now = () => forbid('Date.now()');
  const GivenDate = new Proxy(Date, {
    apply: () => forbid('Date()'),
    construct: (target, args, subclass) =>
      args.length === 0 ? forbid('new Date()') : Reflect.construct(target, args, subclass),
  });
  Date.prototype.constructor = GivenDate;
  globalThis.Date = GivenDate;

  // Given no date, a formatter uses the current time.
  const formatter = Intl.DateTimeFormat.prototype;
  const { formatToParts } = formatter;
  const boundFormat = Object.getOwnPropertyDescriptor(formatter, 'format')?.get;
  const given = (date?: Date | number): Date | number =>
    date === undefined ? forbid('Intl.DateTimeFormat without a date') : date;
  formatter.formatToParts = function (date) {
    return formatToParts.call(this, given(date));
  };
  replace(formatter, 'format', {
    get() {
      const format = boundFormat?.call(this);
      return (date?: Date | number) => format(given(date));
    },
  });
}
