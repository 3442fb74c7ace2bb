import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';

/** Loads a webview bundle under a strict policy. `view` reaches the page as `#root`'s `data-view`. */
export function loadView(webview: vscode.Webview, extensionUri: vscode.Uri, view: string, bundle = 'main'): void {
  const folder = vscode.Uri.joinPath(extensionUri, 'dist/webview');
  const address = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(folder, name)).toString();
  const nonce = randomUUID();
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src ${webview.cspSource} 'nonce-${nonce}'`,
    "base-uri 'none'",
    "form-action 'none'",
  ];
  webview.options = { enableScripts: true, localResourceRoots: [folder] };
  webview.html = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
    <meta property="csp-nonce" content="${nonce}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Logit Lab</title>
    <link rel="stylesheet" href="${address(`${bundle}.css`)}">
  </head>
  <body>
    <div id="root" data-view="${view}"></div>
    <script nonce="${nonce}" src="${address(`${bundle}.js`)}"></script>
  </body>
</html>`;
}
