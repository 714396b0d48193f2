/** What other files call a module: its name without folders and extensions, or its folder's if it is an index. */
export function stemOf(path: string): string {
  const segments = path.split('/');
  const name = segments.pop() ?? '';
  const isIndex = /^(?:index\.\w+|__init__\.py|mod\.rs)$/.test(name);
  return (isIndex && segments.pop()) || name.replace(/\.\w+$/, '');
}

export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}
