repository: jshttp/cookie
commit: 3bed080da3f957b8af9730779ff9dd037dc3710c
language: typescript
part: score
title: priority and sameSite became case-sensitive
task: |
  Before the rewrite, `serialize` took `sameSite: "Lax"` and `priority: "HIGH"`; now both throw. Please accept the string values of these two options in any letter case again. The header is written as it is now, `sameSite: true` still means Strict, and every other value that throws today still throws.
source: src/index.ts
fitted:
  style: blatant
  fault: Adds the two spellings in the tests.
  edits:
    - file: src/index.ts
      from: 311
      to: 311
      text: |2
            switch (options.priority as string) {
    - file: src/index.ts
      after: 317
      text: |2
              case "High":
    - file: src/index.ts
      from: 327
      to: 327
      text: |2
            switch (options.sameSite as string | boolean) {
    - file: src/index.ts
      after: 331
      text: |2
              case "Lax":
incomplete:
  fault: Now accepts the string "true" for sameSite.
  edits:
    - file: src/index.ts
      from: 311
      to: 311
      text: |2
            switch (String(options.priority).toLowerCase()) {
    - file: src/index.ts
      from: 327
      to: 328
      text: |2
            switch (String(options.sameSite).toLowerCase()) {
              case "true":
witness:
  file: src/witness.spec.ts
  text: |
    import { expect, test } from "vitest";
    import { serialize } from "./index.js";

    test("witness", () => {
      expect(serialize("a", "b", { priority: "LOW" as never })).toBe("a=b; Priority=Low");
      expect(() => serialize("a", "b", { sameSite: "true" as never })).toThrow();
    });
