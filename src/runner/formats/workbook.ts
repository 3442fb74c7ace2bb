// Opens an Excel workbook (.xlsx or .xlsm). Formulas give the results that were saved with them, and nothing is run.
import { DataError } from '../../engine/errors.js';
import type { Workbook } from '../../engine/table/sheet-choice.js';
import { damaged } from './packed.js';
import { readSheet, readStrings, readStyles, type Lookups } from './workbook-cells.js';
import { openParts } from './workbook-parts.js';

export function openWorkbook(bytes: Buffer, signal?: AbortSignal): Promise<Workbook> {
  const fail = (error: unknown): never => {
    signal?.throwIfAborted();
    throw damaged(error, 'workbook');
  };
  return open(bytes, signal).then(({ sheets, read }) => ({ sheets, read: (name) => read(name).catch(fail) }), fail);
}

async function open(bytes: Buffer, signal?: AbortSignal): Promise<Workbook> {
  const libraries = await import('./workbook-libraries.js');
  const parts = await openParts(bytes, libraries, signal);
  const own = parts.has('_rels/.rels') ? await parts.relations('') : [];
  const main = own.find(({ type }) => type === 'officeDocument')?.path;
  if (!main?.endsWith('.xml')) throw notAWorkbook();

  const related = await parts.relations(main);
  const sheets: { name: string; isHidden: boolean; path: string }[] = [];
  let epoch: 1900 | 1904 = 1900;
  await parts.visit(main, {
    open(tag, attribute) {
      if (tag === 'workbookPr' && /1|true/.test(attribute('date1904') ?? '')) epoch = 1904;
      const part = tag === 'sheet' && related.find(({ id, type }) => id === attribute('id') && type === 'worksheet');
      if (!part) return;
      sheets.push({
        name: attribute('name') ?? '',
        isHidden: /hidden/i.test(attribute('state') ?? ''),
        path: part.path,
      });
    },
  });
  if (sheets.length === 0) throw notAWorkbook();

  const [strings, styles] = ['sharedStrings', 'styles'].map(
    (wanted) => related.find(({ type, path }) => type === wanted && parts.has(path))?.path,
  );
  let lookups: Lookups | undefined;
  return {
    sheets,
    async read(name) {
      lookups ??= {
        strings: strings ? await readStrings(parts, strings) : [],
        styles: styles ? await readStyles(parts, styles, epoch, libraries) : [],
      };
      return readSheet(parts, sheets.find((sheet) => sheet.name === name)!.path, name, lookups);
    },
  };
}

function notAWorkbook(): DataError {
  return new DataError(
    'binary-file',
    'This is a binary file: a zip archive, but no .xlsx workbook. Unpack it, or save the table as .xlsx or CSV.',
  );
}
