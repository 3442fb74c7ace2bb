import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Metafile } from 'esbuild';

const SAMPLES = `## Sample data

- \`frost.csv\`: daily weather of Seattle and New York from NOAA, by way of vega-datasets. A work of the US government.
- \`penguins.csv\`: Palmer Station LTER, collected by Kristen Gorman; packaged by Horst, Hill and Gorman. CC0.
- \`breast-cancer.csv\`: Breast Cancer Wisconsin (Diagnostic), by Wolberg, Street and Mangasarian, 1995, from the UCI
  repository by way of scikit-learn's copy, with a header added. Commonly stated to be CC BY 4.0.
`;

/** Its standard library is compiled into the kernels, where the bundler does not see it. */
const COMPILED_IN = ['node_modules/assemblyscript'];

/** The licence of every package that has code in one of the bundles. */
export function thirdPartyNotices(bundles: Metafile[]): string {
  const folders = bundles
    .flatMap(({ outputs }) => Object.values(outputs))
    .flatMap(({ inputs }) => Object.entries(inputs))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .flatMap(([path]) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  const notices = [...new Set([...folders, ...COMPILED_IN])].sort().map(noticeOf);
  return ['# Third-party notices\n', SAMPLES, ...notices].join('\n');
}

function noticeOf(folder: string): string {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice|copying)/i.test(file))
    .map((file) => `\`\`\`\`\n${readFileSync(join(folder, file), 'utf8').trim()}\n\`\`\`\`\n`);
  const credit = `By ${author?.name ?? author}. The package holds no licence file.\n`;
  return [`## ${name} ${version} (${license})\n`, ...(texts.length > 0 ? texts : [credit])].join('\n');
}
