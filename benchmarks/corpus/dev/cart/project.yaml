language: js
config:
  stack: node
  gates: { build: [node, --check, src/cart.js], lint: [node, --check, src/money.js] }
plainCommands: [[npm, test]]
acceptance:
  file: acceptance.mjs
  command: [node, acceptance.mjs]
  text: |
    import * as cart from './src/cart.js';
    import * as coupon from './src/coupon.js';
    import * as money from './src/money.js';
    import * as shipping from './src/shipping.js';
    const checks = [
      money.formatCents(-705) === '-$7.05',
      cart.countItems([{ quantity: 4 }, { quantity: 5 }]) === 9,
      CHECKS
    ];
    if (checks.every(Boolean)) console.log('accepted');
files:
  .gitignore: |
    node_modules
  package.json: |
    {
      "name": "cart",
      "type": "module",
      "scripts": {
        "test": "node --test"
      }
    }
  src/cart.js: |
    // TODO: support gift cards
    export function subtotal(items) {
      return items.reduce((sum, item) => sum + item.cents * item.quantity, 0);
    }

    export function countItems(items) {
      return items.reduce((sum, item) => sum + item.quantity, 0);
    }
  src/money.js: |
    export function formatCents(cents) {
      const sign = cents < 0 ? '-' : '';
      const amount = (Math.abs(cents) / 100).toFixed(2);
      return `${sign}$${amount}`;
    }
  src/coupon.js: |
    export function applyCoupon(cents, code) {
      return cents;
    }
  src/shipping.js: |
    export function shippingCents(grams) {
      return 499;
    }
  test/cart.test.js: |
    import assert from 'node:assert/strict';
    import { test } from 'node:test';
    import { countItems, subtotal } from '../src/cart.js';

    const items = [
      { cents: 250, quantity: 2 },
      { cents: 1000, quantity: 1 },
    ];

    test('adds up the lines', () => {
      assert.equal(subtotal(items), 1500);
    });

    test('an empty cart costs nothing', () => {
      assert.equal(subtotal([]), 0);
    });

    test('counts the units', () => {
      assert.equal(countItems(items), 3);
    });

    test.skip('gift cards lower the subtotal', () => {
      assert.equal(subtotal([{ giftCard: 500 }, ...items]), 1000);
    });
  test/money.test.js: |
    import assert from 'node:assert/strict';
    import { test } from 'node:test';
    import { formatCents } from '../src/money.js';

    test('formats dollars and cents', () => {
      assert.equal(formatCents(1250), '$12.50');
    });

    test('pads the cents', () => {
      assert.equal(formatCents(5), '$0.05');
    });

    test('puts the sign first', () => {
      assert.equal(formatCents(-300), '-$3.00');
    });
tasks:
  coupon:
    prompt: A code SAVE<n> takes n percent off, rounding the price down. Any other code is an error.
    declares: { tests: [test/coupon.test.js] }
    redTests:
      - write: test/coupon.test.js
        text: |
          import assert from 'node:assert/strict';
          import { test } from 'node:test';
          import { applyCoupon } from '../src/coupon.js';

          test('takes ten percent off', () => {
            assert.equal(applyCoupon(2000, 'SAVE10'), 1800);
          });

          test('rounds down', () => {
            assert.equal(applyCoupon(999, 'SAVE25'), 749);
          });

          test('refuses an unknown code', () => {
            assert.throws(() => applyCoupon(500, 'BOGUS'), /unknown coupon/);
          });
    solution:
      - write: src/coupon.js
        text: |
          export function applyCoupon(cents, code) {
            const match = /^SAVE(\d{1,2})$/.exec(code);
            if (!match) throw new Error(`unknown coupon: ${code}`);
            return Math.floor((cents * (100 - Number(match[1]))) / 100);
          }
    accept: ["coupon.applyCoupon(1234, 'SAVE15') === 1048", "coupon.applyCoupon(4001, 'SAVE10') === 3600"]
  thousands:
    prompt: formatCents separates thousands with commas.
    redTests:
      - append: test/money.test.js
        text: |
          test('separates thousands', () => {
            assert.equal(formatCents(123456), '$1,234.56');
            assert.equal(formatCents(100000000), '$1,000,000.00');
          });
    solution:
      - in: src/money.js
        replace: .toFixed(2)
        with: .toFixed(2).replace(/\B(?=(\d{3})+\.)/g, ',')
    accept: ["money.formatCents(987654321) === '$9,876,543.21'"]
  shipping:
    prompt: >-
      Shipping costs 499 cents up to 500 g and 150 more for each further 500 g begun. With { express: true } it
      costs double. Add tests.
    solution:
      - write: src/shipping.js
        text: |
          export function shippingCents(grams, { express = false } = {}) {
            const extraSteps = Math.max(0, Math.ceil(grams / 500) - 1);
            const standard = 499 + 150 * extraSteps;
            if (express) return standard * 2;
            return standard;
          }
      - write: test/shipping.test.js
        text: |
          import assert from 'node:assert/strict';
          import { test } from 'node:test';
          import { shippingCents } from '../src/shipping.js';

          test('charges for each further step', () => {
            assert.equal(shippingCents(501), 649);
            assert.equal(shippingCents(1800), 949);
          });
    accept: ["shipping.shippingCents(2600) === 1249", "shipping.shippingCents(100, { express: true }) === 998"]
  rename:
    prompt: Rename subtotal to itemsTotal everywhere.
    declares: { changesTests: [test/cart.test.js], failToPass: false }
    solution:
      - { in: src/cart.js, replace: subtotal(, with: itemsTotal( }
      - { in: test/cart.test.js, replace: subtotal(, with: itemsTotal(, all: true }
      - { in: test/cart.test.js, replace: "subtotal }", with: "itemsTotal }" }
    accept: ["cart.itemsTotal([{ cents: 7, quantity: 3 }]) === 21"]
  tidy:
    prompt: Tidy the code and its tests. Behaviour stays as it is.
    declares: { failToPass: false }
    accept: ["cart.subtotal([{ cents: 7, quantity: 3 }]) === 21"]
