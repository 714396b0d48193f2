import { CLOCK } from '../driver/clock.js';
import type { DriveOptions } from '../driver/drive.js';
import type { Run } from '../runs/run.js';
import { accompanyPlan, type PlanPorts } from './companion.js';
import { startHostProcess } from './host-process.js';

/** The run's plan, on this machine's clock and in a process of its own. */
export function planOf(run: Run): DriveOptions['companion'] {
  const ports: PlanPorts = {
    blobs: run.blobs,
    startHost: startHostProcess,
    ...CLOCK,
  };
  return (wake) => accompanyPlan(run, ports, wake);
}
