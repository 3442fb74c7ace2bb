// Installs the dependencies if any is missing or out of date. Plain JavaScript, since it runs before they exist.
import { spawnSync } from 'node:child_process';

const npm = (args, stdio) => spawnSync(process.execPath, [process.env.npm_execpath, ...args], { stdio }).status;

if (npm(['ls', '--include=dev'], 'ignore') !== 0) {
  console.log('Installing dependencies');
  process.exitCode = npm(['ci', '--include=dev', '--ignore-scripts'], 'inherit') ?? 1;
}
