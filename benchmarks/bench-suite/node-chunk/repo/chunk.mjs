export function chunk(items, size) {
  const length = Math.floor(items.length / size);
  return Array.from({ length }, (_, index) => items.slice(index * size, (index + 1) * size));
}
