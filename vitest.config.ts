import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    globalSetup: ['tests/support/build.ts'],
    // Most tests wait on real processes, so every core can take a worker.
    maxWorkers: '100%',
    projects: [
      {
        test: {
          name: 'unit',
          include: ['tests/**/*.test.ts', 'property-tests/**/*.test.ts'],
          exclude: ['tests/tools/**'],
          // No test mocks a module, and loading the core again for each file would cost more than most of its tests.
          isolate: false,
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
      {
        test: {
          name: 'tools',
          include: ['tests/tools/**/*.test.ts'],
          exclude: ['**/node_modules/**'],
          testTimeout: 400_000,
          hookTimeout: 400_000,
        },
      },
      { test: { name: 'fixtures', include: ['tests/compatibility/record.ts'], testTimeout: 600_000 } },
    ],
  },
});
