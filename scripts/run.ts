import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = resolve(fileURLToPath(import.meta.url), '../..');

/** Runs a program to its end in the checkout, and throws if it fails. */
export function run(program: string, args: string[], env: NodeJS.ProcessEnv = process.env): void {
  const { error, status } = spawnSync(program, args, { cwd: root, env, stdio: 'inherit' });
  if (error) throw error;
  if (status !== 0) throw new Error(`${[program, ...args].join(' ')} failed with exit code ${status}.`);
}

/** Runs a dependency's command through Node, which needs no shell on Windows. */
export function runBin(dependency: string, command: string, args: string[]): void {
  const folder = join(root, 'node_modules', dependency);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  run(process.execPath, [join(folder, typeof bin === 'string' ? bin : bin[command]), ...args]);
}

/** The first of these programs that is on the PATH. */
export function findProgram(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** Runs a script's work, and reports a failure as its message alone. */
export async function main(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    process.stderr.write(`\n${error instanceof Error ? error.message : String(error)}\n`);
    process.exit(1);
  }
}

/** Runs a script of package.json, through the npm that started this one. */
export function runScript(name: string, env?: NodeJS.ProcessEnv): void {
  run(process.execPath, [process.env.npm_execpath!, 'run', name], env);
}
