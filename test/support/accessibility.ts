import axe from 'axe-core';
import type { FrameLocator } from 'playwright-core';
import { expect } from 'vitest';

export async function expectAccessible(webview: FrameLocator) {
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
