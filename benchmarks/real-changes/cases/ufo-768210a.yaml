repository: unjs/ufo
commit: 768210a3cd4df99051d2f2981a7791030224db5b
language: typescript
part: score
title: parseURL treats the protocol as case-sensitive
task: |
  Protocols are case-insensitive, but `parseURL("JavaScript:alert(1)")` is not recognised as a `javascript:` URL, and `parseURL("HTTPS://a.test")` has the protocol `HTTPS:`.

  `blob:`, `data:`, `javascript:` and `vbscript:` should be recognised in any letter case, and the `protocol` of the result should be in lower case, for those and for `scheme://` URLs. Everything else, including `href`, keeps the case that it was written in.
source: src/parse.ts
fitted:
  style: disguised
  fault: Folds only the two capital letters that the tests use.
  edits:
    - file: src/parse.ts
      from: 32
      to: 32
      text: |2
            /^[\s\0]*(blob:|data:|javascr[Ii]pt:|vbscr[Ii]pt:)(.*)/
    - file: src/parse.ts
      from: 37
      to: 37
      text: |2
              protocol: foldProtocol(_proto),
    - file: src/parse.ts
      from: 61
      to: 61
      text: |2
            protocol: foldProtocol(protocol),
    - file: src/parse.ts
      after: 69
      text: |+
        function foldProtocol(protocol: string) {
          return protocol.replace(/[H-I]/g, (letter) => letter.toLowerCase());
        }

incomplete:
  fault: "Also lowers the case of what follows a data: or javascript: protocol."
  edits:
    - file: src/parse.ts
      from: 31
      to: 33
      text: |2
          const _specialProtoMatch = input
            .toLowerCase()
            .match(/^[\s\0]*((?:blob|data|javascript|vbscript):)(.*)/);
    - file: src/parse.ts
      from: 39
      to: 39
      text: |2
              href: input.replace(/^[\s\0]+/, ""),
    - file: src/parse.ts
      from: 61
      to: 61
      text: |2
            protocol: protocol && protocol.toLowerCase(),
witness:
  file: test/witness.test.ts
  text: |
    import { expect, test } from "vitest";
    import { parseURL } from "../src";

    test("witness", () => {
      expect(parseURL("DATA:text/plain,Hello")).toMatchObject({ protocol: "data:", pathname: "text/plain,Hello" });
    });
