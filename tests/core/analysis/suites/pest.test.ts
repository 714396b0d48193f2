import { expect, it } from 'vitest';
import { parseJunit } from '../../../../src/core/analysis/suites/formats/junit.js';
import { locator } from '../../../../src/core/analysis/suites/locate.js';

it.each([
  ['a closure', 'tests/Unit/SumTest.php::it adds'],
  ['a class', 'Sum (Tests\\Unit\\Sum)::It adds'],
])("finds the file of a test in %s from Pest's report", (_, file) => {
  const xml = `<testsuite><testcase name="it adds" file="${file}" classname="Tests.Unit.SumTest"/></testsuite>`;
  const locate = locator(['tests/Feature/SumTest.php', 'tests/Unit/SumTest.php']);
  expect(parseJunit(xml).tests.map((test) => [locate(test.file), test.name])).toEqual([
    ['tests/Unit/SumTest.php', 'it adds'],
  ]);
});
