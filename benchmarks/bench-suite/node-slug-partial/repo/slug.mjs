export function slug(title) {
  const dashed = title.toLowerCase().replace(/[^a-z0-9]+/g, '-');
  return dashed;
}
