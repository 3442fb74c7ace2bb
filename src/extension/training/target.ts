import type * as vscode from 'vscode';
import { count } from '../../engine/notes.js';
import type { ReadOptions } from '../../engine/options.js';
import type { TableOverview } from '../../engine/table/overview.js';
import { fromJson } from '../../shared/encoded.js';
import { nameOf } from '../files/source.js';
import type { Activities } from '../ui/activities.js';
import { pick, separator } from '../ui/pick.js';
import { withoutIcons } from '../ui/plain-text.js';
import type { TableFile } from './table-file.js';

/** The user finds the columns wrong, and wants the file read in another way. */
export const REREAD = Symbol('reread');

const CLASSES_SHOWN = 4;
/** A quick pick of a million columns would stall the window. */
const MOST_ROWS = 25_000;

interface TargetItem extends vscode.QuickPickItem {
  answer?: string | typeof REREAD;
}

type Column = TableOverview['columns'][number];

/** Reads the file while the question is already on screen. Dismissing it stops the reading. */
export async function chooseTarget(
  activities: Activities,
  file: TableFile,
  options: ReadOptions,
): Promise<TargetItem['answer']> {
  const name = nameOf(file.uri);
  const chosen = await pick<TargetItem>({
    title: `Train on ${name}`,
    placeholder: 'Which column should be predicted?',
    items: [],
    later: async (closed) => {
      const reading = new AbortController();
      closed.addEventListener('abort', () => reading.abort());
      const { overview } = await activities.track(name, (call) => file.read(options, call), reading);
      return itemsOf(fromJson(overview));
    },
  });
  return chosen?.answer;
}

function itemsOf({ columns, likelyTarget }: TableOverview): TargetItem[] {
  const likely = columns.filter(({ name }) => name === likelyTarget);
  const rest = columns.filter(({ name }) => name !== likelyTarget);
  const usable = ({ classes }: Column): boolean => (classes?.length ?? 0) >= 2;
  const group = (label: string, members: Column[]): TargetItem[] =>
    members.length > 0 ? [separator(label), ...members.slice(0, MOST_ROWS).map(itemOf)] : [];
  return [
    ...group('likely target', likely),
    ...group('other columns with classes', rest.filter(usable)),
    ...group(
      'not classes',
      rest.filter((column) => !usable(column)),
    ),
    separator('columns look wrong?'),
    { label: '$(settings) Change how the file is read…', answer: REREAD, alwaysShow: true },
  ];
}

function itemOf({ name, kind, classes }: Column): TargetItem {
  const shown = classes?.slice(0, CLASSES_SHOWN).join(', ');
  const description = classes
    ? `${count(classes.length, 'value')}: ${shown}${classes.length > CLASSES_SHOWN ? ', …' : ''}`
    : `many different ${kind === 'text' ? 'texts' : `${kind}s`}`;
  return { label: withoutIcons(name), description: withoutIcons(description), answer: name };
}
