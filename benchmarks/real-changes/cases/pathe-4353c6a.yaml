repository: unjs/pathe
commit: 4353c6aa69db3ec90adc4a30fd54bbe1f5f0b675
language: typescript
part: tune
title: format() writes "undefined" when name or ext is missing
task: |
  `format({ name: "file" })` returns `fileundefined`. As in Node, `name` and `ext` should each be optional, and an `ext` that does not start with a dot should get one. `base` still wins over both.
source: src/_path.ts
fitted:
  style: disguised
  fault: Adds the dot only when there is no name, the one such case in the tests.
  edits:
    - file: src/_path.ts
      from: 253
      to: 253
      text: |2
          const { name, ext = "" } = p;
          const file = name ? name + ext : ext.replace(/^\.?(?=.)/, ".");
          const segments = [p.root, p.dir, p.base ?? file].filter(Boolean) as string[];
incomplete:
  fault: Adds no dot to an extension that has one inside, such as tar.gz.
  edits:
    - file: src/_path.ts
      from: 253
      to: 253
      text: |2
          const { name = "", ext = "" } = p;
          const dot = ext && !ext.includes(".") ? "." : "";
          const file = p.base ?? name + dot + ext;
          const segments = [p.root, p.dir, file].filter(Boolean) as string[];
witness:
  file: test/witness.test.ts
  text: |
    import { expect, test } from "vitest";
    import { format } from "../src";

    test("witness", () => {
      expect(format({ name: "backup", ext: "tar.gz" })).toBe("backup.tar.gz");
    });
