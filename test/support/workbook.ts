import { strToU8, zipSync } from 'fflate';

const FORMATS = ['0.0%', 'yyyy-mm-dd', 'hh:mm', '00000', '[h]:mm'];
const escape = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');
const relations = (list) =>
  `<Relationships>${list.map(([type, target], id) => `<Relationship Id="r${id}" Type="x/${type}" Target="${target}"/>`).join('')}</Relationships>`;

/** A cell is a text, a number, `[number, format]`, `{ xml }` for a whole element, or null. */
function cellXml(cell, place) {
  if (cell === null) return '';
  if (typeof cell === 'string') return `<c r="${place}" t="inlineStr"><is><t>${escape(cell)}</t></is></c>`;
  if (cell.xml) return cell.xml;
  const [value, format] = Array.isArray(cell) ? cell : [cell];
  return `<c r="${place}" s="${FORMATS.indexOf(format) + 1}"><v>${value}</v></c>`;
}

function sheetXml({ rows, merges = [] as string[] }) {
  const lines = rows.map((cells, row) => {
    const inner = cells.map((cell, column) => cellXml(cell, String.fromCharCode(65 + column) + (row + 1)));
    return `<row r="${row + 1}">${inner.join('')}</row>`;
  });
  const merged = merges.map((range) => `<mergeCell ref="${range}"/>`).join('');
  return `<worksheet><sheetData>${lines.join('')}</sheetData><mergeCells>${merged}</mergeCells></worksheet>`;
}

/** The bytes of a workbook. Each sheet is its rows, or `{ rows, merges, state }`. */
export function workbook(sheets, { date1904 = false } = {}) {
  const all = Object.entries<{ rows? }>(sheets).map(([name, sheet]) => ({
    name,
    ...(sheet.rows ? sheet : { rows: sheet }),
  }));
  const listed = all.map(
    ({ name, state = 'visible' }, id) => `<sheet name="${escape(name)}" state="${state}" r:id="r${id}"/>`,
  );
  const formats = FORMATS.map((code, at) => `<numFmt numFmtId="${200 + at}" formatCode="${code}"/>`).join('');
  const styles = FORMATS.map((_, at) => `<xf numFmtId="${200 + at}"/>`).join('');
  const parts = {
    '_rels/.rels': relations([['officeDocument', 'xl/workbook.xml']]),
    'xl/_rels/workbook.xml.rels': relations([
      ...all.map((_, id) => ['worksheet', `${id}.xml`]),
      ['styles', '/xl/styles.xml'],
    ]),
    'xl/workbook.xml': `<workbook><workbookPr date1904="${date1904}"/><sheets>${listed.join('')}</sheets></workbook>`,
    'xl/styles.xml': `<styleSheet><numFmts>${formats}</numFmts><cellXfs><xf numFmtId="0"/>${styles}</cellXfs></styleSheet>`,
    ...Object.fromEntries(all.map((sheet, id) => [`xl/${id}.xml`, sheetXml(sheet)])),
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])));
}
