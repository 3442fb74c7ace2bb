// Drives the packaged extension in a browser, with the tests' harness, and writes what it measures to a report.
import { readFileSync, writeFileSync } from 'node:fs';
import { afterAll, test } from 'vitest';
import { useEditor } from '../../test/support/editor.js';
import { figure, median } from '../timing.js';

const { report, sample, tall, wide } = JSON.parse(process.env.LOGITLAB_BENCH!) as Record<string, string>;
const editor = useEditor({
  tidy: true,
  files: { 'sample.csv': readFileSync(sample), 'tall.csv': readFileSync(tall), 'wide.csv': readFileSync(wide) },
});
const rows: string[][] = [];
afterAll(() => writeFileSync(report, JSON.stringify(rows)));

const status = (text: RegExp): Promise<void> =>
  editor.webview.locator('header').getByRole('status').filter({ hasText: text }).waitFor();

async function trainWithoutOpening(name: string, target: string): Promise<void> {
  await editor.command('Logit Lab: Train on CSV…');
  await editor.pick(name);
  await editor.row(target).waitFor();
}

test('first chart', async () => {
  // Polling from outside is too coarse, so each webview notes when it first draws on a canvas.
  await editor.page.addInitScript(() => {
    const timer = setInterval(() => {
      if (!document.querySelector('#root canvas')) return;
      clearInterval(timer);
      requestAnimationFrame(() => (document.body.dataset.drawnAt = String(Date.now())));
    }, 4);
  });
  const times: number[] = [];
  for (let turn = 0; turn < 6; turn++) {
    await trainWithoutOpening('sample.csv', 'diagnosis');
    // A person takes at least this long to read the question.
    await editor.page.waitForTimeout(1000);
    const chosenAt = Date.now();
    await editor.page.keyboard.press('Enter');
    await editor.page.waitForTimeout(2500);
    times.push(Number(await editor.webview.locator('body[data-drawn-at]').getAttribute('data-drawn-at')) - chosenAt);
    await editor.closeAll();
  }
  rows.push(['Target to first chart, first panel of a window', figure(times[0])]);
  rows.push(['Target to first chart, later panels', figure(median(times.slice(1)))]);
});

test('slider', async () => {
  await trainWithoutOpening('wide.csv', 'y');
  await editor.page.keyboard.press('Enter');
  for (const penalty of ['L1', 'L2']) {
    if (penalty === 'L2') {
      await editor.webview.getByRole('combobox', { name: 'Penalty' }).click();
      await editor.webview.getByRole('option', { name: /^L2/ }).click();
      await status(/Training/);
    }
    await status(/^Done/);
    await editor.page.waitForTimeout(1000);
    const frames = await editor.webview
      .getByRole('slider', { name: 'Lambda' })
      .evaluate(async (slider: HTMLInputElement) => {
        const times: number[] = [];
        for (let index = 0; index < 100; index++) {
          await new Promise(requestAnimationFrame);
          const started = performance.now();
          slider.value = String(index);
          slider.dispatchEvent(new Event('input', { bubbles: true }));
          // A message is handled only after this frame's rendering, layout and painting.
          const { port1, port2 } = new MessageChannel();
          await new Promise((resolve) => ((port1.onmessage = resolve), port2.postMessage(null)));
          times.push(performance.now() - started);
        }
        return times.sort((a, b) => a - b);
      });
    rows.push([
      `Slider frame, 20,000 features, ${penalty}: median and 95th percentile`,
      `${figure(frames[50])}, ${figure(frames[94])}`,
    ]);
  }
});

test('stop', async () => {
  await trainWithoutOpening('tall.csv', 'y');
  await editor.page.keyboard.press('Enter');
  const times: number[] = [];
  for (let turn = 0; turn < 5; turn++) {
    if (turn > 0) await editor.webview.getByRole('button', { name: 'Run', exact: true }).click();
    await status(/Training/);
    await editor.page.waitForTimeout(400);
    const stop = editor.webview.getByRole('button', { name: 'Stop', exact: true });
    times.push(
      await stop.evaluate(async (button: HTMLElement) => {
        const started = performance.now();
        button.click();
        while (document.querySelector('header [role=status]')?.textContent !== 'Stopped')
          await new Promise((resolve) => setTimeout(resolve));
        return performance.now() - started;
      }),
    );
  }
  rows.push(['Stop, 100,000 x 100', figure(median(times))]);
});
