import { UsageError } from '../errors.js';
import { checkIsModel } from '../model/file.js';
import type { Model } from '../model/model.js';
import { coefficientsCsv } from './csv.js';
import { glmnetScript } from './glmnet.js';
import { javascriptScorer } from './javascript.js';
import { markdownReport } from './markdown.js';
import { pythonScorer } from './python.js';
import { sklearnScript } from './sklearn.js';
import { sqlScorer } from './sql.js';

/** `language` is the editor's name for the language. */
export const EXPORT_FORMATS = [
  { id: 'typescript', label: 'TypeScript', description: 'a scoring function', language: 'typescript', extension: 'ts' },
  {
    id: 'javascript',
    label: 'JavaScript',
    description: 'a scoring function',
    language: 'javascript',
    extension: 'mjs',
  },
  { id: 'python', label: 'Python', description: 'a scoring function', language: 'python', extension: 'py' },
  { id: 'sql', label: 'SQL', description: 'a scoring query for SQLite', language: 'sql', extension: 'sql' },
  { id: 'csv', label: 'CSV', description: 'the coefficients', language: 'plaintext', extension: 'csv' },
  {
    id: 'sklearn',
    label: 'scikit-learn',
    description: 'a script that refits the model',
    language: 'python',
    extension: 'py',
  },
  { id: 'glmnet', label: 'glmnet', description: 'an R script that refits the model', language: 'r', extension: 'R' },
  { id: 'markdown', label: 'Markdown', description: 'a report', language: 'markdown', extension: 'md' },
] as const;

export type ExportFormat = (typeof EXPORT_FORMATS)[number]['id'];

const WRITERS: Record<ExportFormat, (model: Model) => string> = {
  typescript: (model) => javascriptScorer(model, 'typescript'),
  javascript: (model) => javascriptScorer(model, 'javascript'),
  python: pythonScorer,
  sql: sqlScorer,
  csv: coefficientsCsv,
  sklearn: sklearnScript,
  glmnet: glmnetScript,
  markdown: markdownReport,
};

export function exportModel(model: Model, format: ExportFormat): string {
  checkIsModel(model);
  if (!Object.hasOwn(WRITERS, format)) {
    throw new UsageError(`There is no format "${format}". Choose from ${Object.keys(WRITERS).join(', ')}.`);
  }
  return WRITERS[format](model);
}
