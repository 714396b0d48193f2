/** Seconds in each unit, largest first. */
export const UNITS = { d: 86400, h: 3600, m: 60, s: 1 };
