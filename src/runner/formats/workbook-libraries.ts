// A bundle of its own, which is read from disk when a workbook is.
export { format, getFormatFromId, getFormatInfo } from 'numfmt';
export { Parser } from 'saxen';
export { fromBufferPromise } from 'yauzl';
