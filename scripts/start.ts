// Builds the extension and opens it with a sample: in desktop VS Code where there is one, else in code-server.
import { execSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { findDesktopEditor } from './editor/install.js';
import { remoteUri, startServer } from './editor/server.js';
import { main, root, run, runScript } from './run.js';
import { vsixPath } from './vsix.js';

const folder = join(root, '.cache/samples');
const sample = join(folder, 'breast-cancer.csv');
const NEXT_STEP = 'Then press F1 and run "Logit Lab: Train on CSV…".';

function openDesktop(editor: string): void {
  runScript('build');
  const args = ['--new-window', `--extensionDevelopmentPath=${root}`, folder, sample];
  // On Windows the editor's command is a batch file, which needs a shell.
  if (process.platform === 'win32') execSync([editor, ...args].map((word) => `"${word}"`).join(' '));
  else run(editor, args);
  console.log(`\nVS Code is opening. ${NEXT_STEP}`);
}

async function openServer(): Promise<void> {
  runScript('package');
  const password = randomBytes(12).toString('hex');
  const { origin } = await startServer({ home: join(root, '.cache/editor'), vsix: vsixPath, password });
  const query = new URLSearchParams({ folder, payload: JSON.stringify([['openFile', remoteUri(origin, sample)]]) });
  console.log(`\nOpen ${origin}/?${query.toString()}\nPassword: ${password}\n${NEXT_STEP} Ctrl+C stops the server.`);
}

await main(async () => {
  // A copy, so that edits and saved models stay out of the package.
  await cp(join(root, 'media/samples'), folder, { recursive: true, force: false });
  const editor = findDesktopEditor();
  if (editor) openDesktop(editor);
  else if (process.platform === 'win32')
    throw new Error('Install VS Code, with its "Add to PATH" option, and try again.');
  else await openServer();
});
