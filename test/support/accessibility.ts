import axe from 'axe-core';
import type { FrameLocator } from 'playwright-core';
import { expect } from 'vitest';
import type { Editor } from './editor.js';

/** Axe finds nothing serious, and each chart says more in words than its title. */
export async function expectAccessible(webview: FrameLocator) {
  const alternatives = await webview
    .locator('canvas')
    .evaluateAll((canvases) => canvases.map((canvas) => canvas.closest('[role=img]')?.ariaLabel));
  for (const text of alternatives) expect(text).toMatch(/: .*\w/);

  const violations = await webview.locator('body').evaluate(async (_, source) => {
    // The page's policy forbids scripts without its nonce.
    const { nonce } = document.querySelector('script[nonce]');
    if (!window.axe) document.head.append(Object.assign(document.createElement('script'), { nonce, text: source }));
    return (await window.axe.run()).violations;
  }, axe.source);
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`))).toEqual(
    [],
  );
}

/** Tab reaches every control of the visible webview. Tabs that are not selected are reached with the arrows. */
export async function expectKeyboardReach({ webview, page }: Editor) {
  const controls = webview
    .locator('a, summary, select, button, input[type=range], vscode-button, vscode-checkbox, vscode-dropdown')
    .or(webview.locator('vscode-text-field, .virtual-table table, .draggable'))
    .and(webview.locator('main *:not(.control, [disabled], [role=tab][aria-selected=false])'));
  const unreached = () =>
    controls.evaluateAll((all) => all.filter((each) => !window.reached.has(each)).map((each) => each.outerHTML));
  await webview.locator('main').evaluate((main) => {
    window.reached = new Set();
    main.addEventListener('focusin', ({ target }) => window.reached.add(target));
    main.tabIndex = -1;
    main.focus();
  });
  const count = await controls.count();
  expect(count).toBeGreaterThan(0);
  for (let presses = 0; presses < count + 5 && (await unreached()).length > 0; presses++)
    await page.keyboard.press('Tab');
  expect(await unreached()).toEqual([]);
}
