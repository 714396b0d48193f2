/**
 * The options that add our reporter to `node --test`, to go before the `given` ones. Node pairs reporters with
 * destinations in order, and refuses to start unless there are as many of each.
 */
export function reporterOptions(reporter: string, given: string): string[] {
  const ours = [`--test-reporter=${reporter}`, '--test-reporter-destination=stderr'];
  if (given.includes('--test-reporter-destination')) return ours;
  const readable = given.includes('--test-reporter') ? [] : ['--test-reporter=spec'];
  return [...ours, ...readable, '--test-reporter-destination=stdout'];
}
