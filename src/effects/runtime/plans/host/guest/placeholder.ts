/** In a dry run, reports when the plan inspects the placeholder for an answer. Passing it on does not count. */
export function watchPlaceholder(placeholder: string, onLook: () => void): void {
  const { includes } = String.prototype;
  const holdsStandIn = (value: unknown): boolean => typeof value === 'string' && includes.call(value, placeholder);

  function watch(owner: object, name: PropertyKey): void {
    const method = Reflect.get(owner, name);
    if (typeof method !== 'function') return;
    const apply = (target: () => unknown, self: unknown, args: unknown[]): unknown => {
      if (holdsStandIn(self) || holdsStandIn(args[0])) onLook();
      return Reflect.apply(target, self, args);
    };
    Reflect.set(owner, name, new Proxy(method, { apply }));
  }

  const harmless = new Set<PropertyKey>([
    'constructor',
    'toString',
    'valueOf',
    'concat',
    'trim',
    'trimStart',
    'trimEnd',
  ]);
  for (const name of Reflect.ownKeys(String.prototype)) {
    if (!harmless.has(name)) watch(String.prototype, name);
  }
  watch(RegExp.prototype, 'exec');
  for (const name of ['Number', 'parseInt', 'parseFloat']) watch(globalThis, name);
  watch(JSON, 'parse');
}
