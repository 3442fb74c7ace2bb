import type { Model } from '../model/model.js';
import { paragraphs, visible } from './literals.js';
import { methodText } from './method-text.js';
import { facts, heldOutGrid, noteLines, weightGrid, type Grid } from './report.js';
import { shapeGrid, shapesOf, SHAPES_EXPLAINED, shapeTitle } from './shape-text.js';

/** Markup, and what makes a bare address a link. An underscore inside a word is no markup. */
const MARKUP = /[\\`*[\]#|~$@{}]|(?<![a-z\d])_|_(?![a-z\d])|:(?=\S)|(?<=www)\./gi;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

export function markdownReport(model: Model): string {
  const { file, sha256 } = model.data;
  const data: [string, string | undefined][] = [
    ['Data', file?.split(/[\\/]/).at(-1)],
    ['SHA-256', sha256],
    ['Seed', String(model.options.seed)],
  ];
  const notes = noteLines(model.notes).map((line) => `- ${plain(line)}`);
  const [scores, shapes] = [heldOutGrid(model), shapesOf(model)];
  return paragraphs([
    `# Logistic regression of ${plain(model.target)}`,
    [...facts(model), ...data].flatMap(([label, text]) => (text ? `- **${label}:** ${plain(text)}` : [])).join('\n'),
    `## Method\n\n${plain(methodText(model))}`,
    notes.length > 0 && `## Notes\n\n${notes.join('\n')}`,
    scores !== null && `## Scores on held-out rows\n\n${table(scores)}`,
    '## Weights',
    'A weight is the change in log-odds for one unit of a feature, and a standardized weight for one standard deviation. An odds ratio is for one unit, or for a level against the one named. Weights of zero with a ratio of 1 are left out.',
    table(weightGrid(model)),
    shapes.length > 0 &&
      `## Curves and pairs\n\n${SHAPES_EXPLAINED} Their standardized weight is the standard deviation of what they add.`,
    ...shapes.map((effect) => `### ${plain(shapeTitle(effect))}\n\n${table(shapeGrid(effect))}`),
  ]);
}

function table({ rows, textColumns }: Grid): string {
  const [header, ...body] = rows.map((row) => row.map(plain));
  const rule = header.map((_, column) => (column < textColumns ? '---' : '---:'));
  return [header, rule, ...body].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function plain(text: string): string {
  return visible(text)
    .replace(MARKUP, '\\$&')
    .replace(/[&<>]/g, (character) => ENTITIES[character]);
}
