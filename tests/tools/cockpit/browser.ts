import type { Browser, Locator, Page } from 'playwright-core';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { launchChromium } from '../../support/chromium.js';
import type { Project } from '../../support/project.js';

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser?.close());

/** `faults` gathers uncaught errors and what the content security policy refused. */
export async function open(url: string) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  onTestFinished(() => page.close());
  page.setDefaultTimeout(25_000);
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => /Content.Security|Trusted/i.test(message.text()) && faults.push(message.text()));
  await page.goto(url);
  return { page, faults };
}

export const runDag = (project: Project, ...flags: string[]) =>
  project.start(['run', 'alembic.dag.yaml', '--yes', ...flags]);
export const button = (page: Page | Locator, name: string) => page.getByRole('button', { name, exact: true });
export const see = (page: Page | Locator, text: string | RegExp) => page.getByText(text).first().waitFor();
export const nodes = (page: Page) => page.locator('.node').evaluateAll((all) => all.map((node) => node.ariaLabel));
export const tab = (page: Page, name: string) => page.getByRole('tab', { name }).click();
