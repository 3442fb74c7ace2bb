import * as vscode from 'vscode';

interface PickOptions<Item> {
  title: string;
  placeholder: string;
  items: Item[];
  /** Rows that take time to find. They are added below `items`, which can be chosen meanwhile. */
  later?: (closed: AbortSignal) => Promise<Item[]>;
}

/** A quick pick that opens at once. It closes and rejects if `later` fails, and gives undefined if it is dismissed. */
export async function pick<Item extends vscode.QuickPickItem>(options: PickOptions<Item>): Promise<Item | undefined> {
  const { title, placeholder, items, later } = options;
  const picker = vscode.window.createQuickPick<Item>();
  const closing = new AbortController();
  Object.assign(picker, { title, placeholder, items, busy: Boolean(later), ignoreFocusOut: true });
  try {
    return await new Promise((resolve, reject) => {
      picker.onDidAccept(() => {
        if (picker.selectedItems.length > 0) resolve(picker.selectedItems[0]);
      });
      picker.onDidHide(() => resolve(undefined));
      picker.show();
      later?.(closing.signal).then(
        (more) => Object.assign(picker, { items: [...items, ...more], busy: false }),
        reject,
      );
    });
  } finally {
    closing.abort();
    picker.dispose();
  }
}

export function separator(label: string): vscode.QuickPickItem {
  return { label, kind: vscode.QuickPickItemKind.Separator };
}
