/** The options of `npm run mutate`. Stryker hands them to the plugins as `inProcess`. */
export interface Settings {
  readonly tests: readonly string[];
  readonly sample?: number;
  readonly seed: string;
  readonly budget: number;
  readonly uncovered?: boolean;
  readonly again?: boolean;
  /** Where to say which tests could not be used. Stryker shows nothing that a runner prints. */
  readonly leftOut: string;
}
