import type { Run } from '../../store/runs/run.js';
import { CLOCK } from '../driver/clock.js';
import type { DriveOptions } from '../driver/drive.js';
import { startHostProcess } from './host-process.js';
import { drivePlan, type PlanPorts } from './plan-driver.js';

/** The run's plan, on this machine's clock and in a process of its own. */
export function planOf(run: Run): DriveOptions['planDriver'] {
  const ports: PlanPorts = {
    blobs: run.blobs,
    startHost: startHostProcess,
    ...CLOCK,
  };
  return (wake) => drivePlan(run, ports, wake);
}
