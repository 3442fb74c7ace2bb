import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type * as vscode from 'vscode';
import { resource } from '../installation.js';

/**
 * Loads a webview bundle under a strict policy. `view` reaches the page as `#root`'s `data-view`.
 * The bundle is part of the page, which saves fetching it through the editor's service worker.
 */
export function loadView(panel: vscode.WebviewPanel, view: string, bundle = 'main'): void {
  const read = (name: string): string => readFileSync(resource(`dist/webview/${name}`).fsPath, 'utf8');
  const nonce = randomUUID();
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src 'nonce-${nonce}'`,
    "base-uri 'none'",
    "form-action 'none'",
  ];
  panel.iconPath = resource('media/icon.svg');
  panel.webview.options = { enableScripts: true, localResourceRoots: [] };
  panel.webview.html = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
    <meta property="csp-nonce" content="${nonce}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Logit Lab</title>
    <style nonce="${nonce}">${read(`${bundle}.css`)}</style>
  </head>
  <body>
    <div id="root" data-view="${view}"></div>
    <script nonce="${nonce}">${read(`${bundle}.js`)}</script>
  </body>
</html>`;
}
