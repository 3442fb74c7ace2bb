// Drives the packaged extension in a throw-away code-server:
//
//   const editor = useEditor({ files: { 'a.csv': 'x,y\n…' } });     // at the top of a test file
//   test('…', async () => {
//     await editor.train('a.csv', 'y');
//     await editor.webview.getByText('Coefficient paths').waitFor();
//     await editor.screenshot('panel');                             // test-results/panel.png
//   });
import { mkdir, mkdtemp, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Browser, FrameLocator, Locator, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, vi } from 'vitest';
import { launchBrowser } from '../../scripts/editor/browser.js';
import { startServer, type Server } from '../../scripts/editor/server.js';
import { root } from '../../scripts/run.js';
import { vsixPath } from '../../scripts/vsix.js';

const PATIENCE = 60_000;

const THEMES = {
  dark: ['Dark Modern', 'vs-dark'],
  light: ['Light Modern', 'vs'],
  'high-contrast': ['Dark High Contrast', 'hc-black'],
  'high-contrast-light': ['Light High Contrast', 'hc-light'],
};

export interface EditorOptions {
  /** The workspace's contents, by relative path. */
  files?: Record<string, string | Uint8Array>;
  settings?: Record<string, unknown>;
  /** Opens the folder in Restricted Mode. */
  restricted?: boolean;
  /** Closes every tab after each test, and fails the test if a webview threw or broke its CSP. */
  tidy?: boolean;
}

const escape = (text: string) => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

export const shows = (locator: Locator, pattern: RegExp) => expect.poll(() => locator.innerText()).toMatch(pattern);

export class Editor {
  page!: Page;
  /** The open folder. */
  folder!: string;
  server!: Server;
  /** Uncaught errors and CSP violations in webviews. */
  readonly errors: string[] = [];
  private home!: string;
  private browser?: Browser;

  async start({ files = {}, settings, restricted }: EditorOptions = {}) {
    this.home = await realpath(await mkdtemp(join(tmpdir(), 'logitlab-')));
    this.folder = join(this.home, 'project');
    await mkdir(this.folder);
    for (const [name, contents] of Object.entries(files)) await this.write(name, contents);
    this.server = await startServer({
      home: this.home,
      vsix: vsixPath,
      restricted,
      settings: {
        'workbench.colorTheme': THEMES.dark[0],
        'security.workspace.trust.startupPrompt': 'never',
        'git.enabled': false,
        'files.autoSave': 'off',
        ...settings,
      },
    });
    this.browser = await launchBrowser();
    this.page = await (await this.browser.newContext({ viewport: { width: 1440, height: 900 } })).newPage();
    this.page.setDefaultTimeout(PATIENCE);
    this.page.on('pageerror', (error) => {
      if (error.stack?.includes('/dist/webview/')) this.errors.push(error.stack);
    });
    this.page.on('console', (message) => {
      if (message.type() === 'error' && message.text().includes('Content Security Policy'))
        this.errors.push(message.text());
    });
    await this.goTo({ folder: this.folder });
    return this;
  }

  async close() {
    await this.browser?.close();
    await this.server?.stop();
    await rm(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  /** The absolute path of a workspace file. */
  path(name: string) {
    return join(this.folder, name);
  }

  async write(name: string, contents: string | Uint8Array) {
    await mkdir(dirname(this.path(name)), { recursive: true });
    await writeFile(this.path(name), contents);
  }

  /** Opens `{ folder }`, `{ workspace }` or, with `{ ew: 'true' }`, an empty window. */
  async goTo(query: Record<string, string>) {
    await this.page.goto(`${this.server.origin}/?${new URLSearchParams(query)}`);
    await this.statusBar.waitFor();
  }

  async reload() {
    // The page's own reload can come back with an older layout.
    await Promise.all([this.page.waitForEvent('load'), this.command('Developer: Reload Window')]);
    await this.statusBar.waitFor();
  }

  /** Returns once the visible webview's old page is gone. */
  async reloadWebviews() {
    await this.webview.locator('body').evaluate((body) => body.setAttribute('data-old', ''));
    await this.command('Developer: Reload Webviews');
    await this.webview.locator('body:not([data-old]) #root').waitFor({ state: 'attached' });
  }

  /** The visible webview. Where several are visible, use `webviewAt`. */
  get webview(): FrameLocator {
    return this.webviewAt(-1);
  }

  webviewAt(index: number): FrameLocator {
    return this.page.locator('iframe.webview.ready:visible').nth(index).contentFrame().frameLocator('#active-frame');
  }

  /** An element of the visible webview. A name that is a string must match whole. */
  readonly role = (kind: Parameters<Page['getByRole']>[0], name: string | RegExp): Locator =>
    this.webview.getByRole(kind, { name, exact: typeof name === 'string' });

  /** Chooses from one of the webview's dropdowns. */
  readonly choose = async (label: string, option: string) => {
    await this.role('combobox', label).click();
    await this.role('option', option).click();
  };

  /** Types into one of the webview's fields, and presses Enter. */
  readonly enter = async (label: string, text: string) => {
    await this.role('textbox', label).fill(text);
    await this.role('textbox', label).press('Enter');
  };

  get statusBar(): Locator {
    return this.page.locator('.part.statusbar');
  }

  get quickInput(): Locator {
    return this.page.locator('.quick-input-widget');
  }

  tab(title: string | RegExp): Locator {
    return this.page.locator('.tabs-container .tab', { hasText: title });
  }

  notification(text: string | RegExp): Locator {
    return this.page.locator('.notifications-toasts .notification-list-item', { hasText: text }).first();
  }

  /** A row of the open quick pick, by its whole label. */
  row(label: string | RegExp): Locator {
    const hasText = typeof label === 'string' ? new RegExp(`^\\s*${escape(label)}\\s*$`) : label;
    const has = this.page.locator('.quick-input-list-row:first-child .label-name', { hasText });
    return this.quickInput.locator('.monaco-list-row:visible').filter({ has }).first();
  }

  /** Runs a palette command by its full title, such as "Logit Lab: Try a Sample". */
  command(title: string) {
    return this.search(`>${title}`, title);
  }

  /** Opens a workspace file in the active group. */
  async open(name: string) {
    const base = name.split('/').at(-1)!;
    await this.search(this.path(name), base);
    await this.tab(base).first().waitFor();
  }

  /** Chooses a row of the open quick pick. */
  async pick(label: string | RegExp) {
    await this.row(label).click();
  }

  /** Answers an input box. */
  async answer(text: string) {
    const input = this.quickInput.locator('.quick-input-box input');
    await this.quickInput.locator('.quick-input-progress.active').waitFor({ state: 'hidden' });
    await input.fill(text);
    await input.press('Enter');
  }

  /** Answers a save dialog with a path in the workspace. */
  async saveAs(name: string) {
    await this.row('..').waitFor();
    await this.answer(this.path(name));
  }

  /** Opens a file and starts training on it. It does not wait for the result. */
  async train(name: string, target: string) {
    await this.open(name);
    await this.command('Logit Lab: Train on CSV…');
    await this.pick(target);
  }

  /** Closes every tab, discarding unsaved edits, and every notification. */
  async closeAll() {
    await this.command('View: Close All Editors');
    const discard = this.page.getByRole('button', { name: "Don't Save" });
    const tabsLeft = async () => {
      if (await discard.isVisible()) await discard.click();
      return this.tab('').count();
    };
    await vi.waitFor(async () => expect(await tabsLeft()).toBe(0), PATIENCE);
    await this.command('Notifications: Clear All Notifications');
  }

  async setTheme(theme: keyof typeof THEMES) {
    const [label, className] = THEMES[theme];
    await this.command('Preferences: Color Theme');
    await this.row(/Browse Additional Color Themes|Modern/).waitFor();
    await this.quickInput.locator('.quick-input-box input').fill(label);
    await this.pick(label);
    await this.page.locator(`.monaco-workbench.${className}`).waitFor();
  }

  resize(width: number, height: number) {
    return this.page.setViewportSize({ width, height });
  }

  /** Saves the window, or one element, as test-results/NAME.png and returns the path. */
  async screenshot(name: string, element?: Locator) {
    const path = join(root, 'test-results', `${name}.png`);
    await (element ?? this.page).screenshot({ path });
    return path;
  }

  /** Retries, since commands appear some time after the workbench, and a loading view may take the focus. */
  private async search(query: string, label: string) {
    const deadline = Date.now() + PATIENCE;
    for (let timeout = 2000; ; timeout += 1000) {
      try {
        await this.page.keyboard.press('F1');
        await this.quickInput.locator('.quick-input-box input').fill(query, { timeout });
        await this.row(label).waitFor({ timeout });
        await this.row(label).click({ timeout, noWaitAfter: true });
        // Else it would rest on whatever opens next, and bring up a tooltip.
        return await this.page.mouse.move(0, 0);
      } catch (error) {
        if (Date.now() > deadline) throw error;
        await this.page.keyboard.press('Escape');
      }
    }
  }
}

/** One editor for all the tests of a file. A test that fails leaves a screenshot in test-results/. */
export function useEditor(options?: EditorOptions): Editor {
  const editor = new Editor();
  beforeAll(() => editor.start(options));
  afterEach(async ({ task }) => {
    if (task.result?.state === 'fail') await editor.screenshot(`failed-${task.name.replace(/\W+/g, '-')}`);
    if (!options?.tidy) return;
    await editor.closeAll();
    expect(editor.errors.splice(0)).toEqual([]);
  });
  afterAll(() => editor.close());
  return editor;
}
