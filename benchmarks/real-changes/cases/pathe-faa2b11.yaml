repository: unjs/pathe
commit: faa2b11f90a70befd6af6f58365391b6ec385fcc
language: typescript
part: score
title: relative() across Windows drives
task: |
  `relative("C:\\foo", "D:\\bar")` returns `../../D:/bar`, which leads nowhere. There is no relative path between two drives, so the result should be the resolved target, `D:/bar`, as in Node. Drive letters are case-insensitive, and paths on one drive work as before.
source: src/path.ts
fitted:
  style: blatant
  fault: Knows only the two drives in the test.
  edits:
    - file: src/path.ts
      after: 217
      text: |2+
          if (_from[0] === "C:" && _to[0] === "D:") {
            return resolve(to);
          }

incomplete:
  fault: Returns the target as it was written, without resolving its dots.
  edits:
    - file: src/path.ts
      after: 217
      text: |2+
          // No relative path leads from one drive to another
          const onDrives = [_from[0], _to[0]].every((s) => _DRIVE_LETTER_RE.test(s));
          if (onDrives && _from[0] !== _to[0]) {
            return normalizeWindowsPath(to);
          }

witness:
  file: test/witness.test.ts
  text: |
    import { expect, test } from "vitest";
    import { relative } from "../src";

    test("witness", () => {
      expect(relative("E:/a", "F:/b/../c")).toBe("F:/c");
    });
