import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import * as vscode from 'vscode';

/**
 * Loads a webview bundle under a strict policy. `view` reaches the page as `#root`'s `data-view`.
 * The bundle is part of the page, which saves fetching it through the editor's service worker.
 */
export function loadView(webview: vscode.Webview, extensionUri: vscode.Uri, view: string, bundle = 'main'): void {
  const read = (name: string): string =>
    readFileSync(vscode.Uri.joinPath(extensionUri, 'dist/webview', name).fsPath, 'utf8');
  const nonce = randomUUID();
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src 'nonce-${nonce}'`,
    "base-uri 'none'",
    "form-action 'none'",
  ];
  webview.options = { enableScripts: true, localResourceRoots: [] };
  webview.html = `<!doctype html>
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
