/** A patch that adds these files, each with this text or with so many lines. */
export function patchOf(files: Record<string, number | string>) {
  const parts = Object.entries(files).map(([path, content]) => {
    const lines = typeof content === 'number' ? Array(content).fill('x') : content.split('\n');
    const header = `diff --git a/${path} b/${path}\nnew file mode 100644\n--- /dev/null\n+++ b/${path}`;
    return `${header}\n@@ -0,0 +1,${lines.length} @@\n${lines.map((line) => `+${line}\n`).join('')}`;
  });
  return parts.join('');
}
