export interface OptionNames {
  /** Those that take a value, as `--name value`, `--name=value`, `-n value` or `-nvalue`. */
  readonly valued: readonly string[];
  readonly bare: readonly string[];
}

/** A profile's `args` without some options, such as those that would let a reviewer write. */
export function withoutOptions(args: readonly string[], { valued, bare }: OptionNames): string[] {
  const holdsValue = (arg: string): boolean =>
    valued.some((name) => arg.startsWith(name.startsWith('--') ? `${name}=` : name));
  return args.filter((arg, index) => {
    const isValue = valued.includes(args[index - 1] ?? '');
    return !(isValue || bare.includes(arg) || valued.includes(arg) || holdsValue(arg));
  });
}
