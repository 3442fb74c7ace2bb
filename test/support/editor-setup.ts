import { execSync } from 'node:child_process';

/** Packages the extension before the browser tests, unless LOGITLAB_PACKAGED says that the .vsix is fresh. */
export function setup() {
  if (!process.env.LOGITLAB_PACKAGED) execSync('npm run --silent package', { stdio: 'inherit' });
}
