import {
  condition,
  defineQuery,
  defineSignal,
  proxyActivities,
  proxyLocalActivities,
  setHandler,
} from '@temporalio/workflow';

export async function steps(total, atOnce, local) {
  const { now } = (local ? proxyLocalActivities : proxyActivities)({ startToCloseTimeout: '1 minute' });
  for (let done = 0; done < total; done += atOnce) await Promise.all(Array.from({ length: atOnce }, () => now()));
}

// Local activities, because 10,000 ordinary ones are more events than a history may hold.
export async function interrupted(total) {
  let waiting = false;
  let released = false;
  setHandler(defineQuery('waiting'), () => waiting);
  setHandler(defineSignal('release'), () => {
    released = true;
  });
  await steps(total, 100, true);
  waiting = true;
  await condition(() => released);
  await steps(1, 1, true);
}
