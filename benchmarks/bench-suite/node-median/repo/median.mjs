export function median(values) {
  const sorted = values.toSorted();
  return sorted[Math.floor(sorted.length / 2)];
}
