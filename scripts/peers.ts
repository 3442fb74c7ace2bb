// Installs the programs that the benchmark and the refit tests compare with.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { findProgram } from './run.js';

const PACKAGES = {
  peers: ['r-glmnet', 'r-data.table', 'r-logistf', 'r-sandwich', 'r-jsonlite', 'scikit-learn', 'pandas'],
  ebm: ['interpret-core', 'pandas'],
};

/** The path of R or Python, which are installed on first use. */
export function peer(program: 'Rscript' | 'python', environment: keyof typeof PACKAGES = 'peers'): string {
  const folder = join(homedir(), '.cache', 'logitlab', environment);
  const path = join(folder, 'bin', program);
  if (existsSync(path)) return path;
  const conda = findProgram('micromamba', 'mamba', 'conda');
  if (!conda)
    throw new Error('This needs R and scikit-learn. Put micromamba, mamba or conda on the PATH to install them.');
  execFileSync(conda, ['create', '-y', '-p', folder, '-c', 'conda-forge', ...PACKAGES[environment]], {
    stdio: ['ignore', 2, 2],
  });
  return path;
}
