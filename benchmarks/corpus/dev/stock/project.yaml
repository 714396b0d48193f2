language: js
config:
  stack: node
  gates: { build: [node, --check, src/stock.js], lint: [node, --check, test/stock.test.js] }
  verification: { formal: { enabled: true, backend: dafny, modules: [src/stock.dfy] } }
plainCommands: [[npm, test], [dafny, "/compile:0", src/stock.dfy]]
acceptance:
  file: acceptance.mjs
  command: [node, acceptance.mjs]
  text: |
    import { reserve } from './src/stock.js';
    if ([CHECKS].every(Boolean)) console.log('accepted');
files:
  package.json: |
    { "name": "stock", "type": "module", "scripts": { "test": "node --test" } }
  src/stock.js: |
    /** What is left on the shelf. Follows Reserve in stock.dfy. */
    export function reserve(onHand, wanted) {
      return onHand;
    }
  src/stock.dfy: |
    method Reserve(onHand: int, wanted: int) returns (left: int)
      requires onHand >= 0 && wanted >= 0
      ensures left >= 0
      ensures wanted <= onHand ==> left == onHand - wanted
    {
      left := onHand;
    }
tasks:
  reserve:
    prompt: Make Reserve meet its specification, and reserve follow it.
    declares: { tests: [test/stock.test.js] }
    redTests:
      - write: test/stock.test.js
        text: |
          import assert from 'node:assert/strict';
          import { test } from 'node:test';
          import { reserve } from '../src/stock.js';

          test('takes from the shelf', () => {
            assert.equal(reserve(12, 5), 7);
          });
    solution:
      - { in: src/stock.js, replace: return onHand, with: "return Math.max(0, onHand - wanted)" }
      - {
          in: src/stock.dfy,
          replace: "left := onHand",
          with: "left := if wanted <= onHand then onHand - wanted else 0",
        }
    accept: ["reserve(2, 9) === 0"]
