// The product makes no network request.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { shows, useEditor } from '../support/editor.js';
import { twoByTwo } from '../support/editor-tables.js';
import { CHURN, handModel } from '../support/hand-model.js';

const editor = useEditor({
  tidy: true,
  files: { 'illness.csv': twoByTwo(), 'churn.logit.json': JSON.stringify(handModel(CHURN)) },
});
const main = () => editor.webview.locator('main');

async function expectClosedPolicy() {
  const policy = await editor.webview.locator('meta[http-equiv=Content-Security-Policy]').getAttribute('content');
  const directives = new Map(policy.split('; ').map((directive) => [directive.split(' ')[0], directive]));
  expect([...directives.keys()]).toEqual(['default-src', 'script-src', 'style-src', 'base-uri', 'form-action']);
  expect(directives.get('default-src')).toBe("default-src 'none'");
  expect(directives.get('script-src')).toMatch(/^script-src 'nonce-[\w-]+'$/);
}

test('a run, the viewer and a lesson ask for nothing, and may connect to nothing', async () => {
  const asked = new Set<string>();
  editor.page.on('request', (request) => {
    // The editor's own frame lies between the window and a view.
    const inView = request.frame().parentFrame()?.parentFrame() && !request.isNavigationRequest();
    if (inView) asked.add(request.url());
  });
  const visitTabs = async () => {
    for (const tab of await editor.webview.getByRole('tab').all()) await tab.click();
    await expectClosedPolicy();
    await editor.closeAll();
  };

  await editor.train('illness.csv', 'ill');
  await shows(main(), /Done in/);
  await visitTabs();
  await editor.open('churn.logit.json');
  await shows(main(), /5 of 7 features/);
  await visitTabs();
  await editor.command('Logit Lab: Lesson 4: The KNIME Experiment');
  await editor.role('img', /^ROC curves/).waitFor();
  await expectClosedPolicy();

  expect([...asked]).toEqual([]);
});

test('no installed bundle imports a network module or calls a network function', () => {
  const extensions = editor.path('../extensions');
  const folder = join(
    extensions,
    readdirSync(extensions).find((name) => name.startsWith('logitlab')),
  );
  const bundles = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => /\.[cm]?js$/.test(name));
  expect(bundles).toEqual(expect.arrayContaining(['dist/app.cjs', 'dist/worker.js', 'dist/webview/main.js']));
  const modules = /(require\w*\(|import\(?|from) ?["'](node:)?(https?|http2|net|tls|dns|dgram|undici)["'/]/;
  const calls = /\bfetch\(|XMLHttpRequest|WebSocket|WebTransport|EventSource|sendBeacon|RTCPeerConnection/;
  for (const name of bundles) {
    const code = readFileSync(join(folder, name), 'utf8');
    expect((modules.exec(code) ?? calls.exec(code))?.[0], name).toBeUndefined();
  }
});
