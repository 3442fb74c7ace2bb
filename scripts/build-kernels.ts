// Compiles the AssemblyScript kernels, those of the solvers once for each precision, into a module that the engine imports.
import { readFile, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import asc from 'assemblyscript/asc';
import binaryen from 'assemblyscript/binaryen';
import { Transform } from 'assemblyscript/transform';

const folder = 'src/engine/kernels';

/** The small helpers on vectors must melt into the loops that call them. */
class InlineHelpers extends Transform {
  override afterCompile(): void {
    binaryen.setFlexibleInlineMaxSize(400);
  }
}

async function compile(entry: string, real: 'f32' | 'f64'): Promise<string> {
  let binary: Uint8Array = new Uint8Array();
  const { error } = await asc.main(
    [
      `${folder}/assembly/${entry}.ts`,
      ...'--outFile kernels.wasm -O3 --noAssert --runtime stub --enable simd,threads --use abort='.split(' '),
      ...'--importMemory --sharedMemory --initialMemory 1 --maximumMemory 65536 --disableWarning 112'.split(' '),
      // The two precisions share one memory, so their constants must not overlap.
      '--memoryBase',
      real === 'f32' ? '1024' : '8192',
    ],
    {
      stderr: process.stderr,
      readFile: (name, base) =>
        name.endsWith('precision.ts')
          ? `export type Real = ${real};`
          : readFile(resolve(base, name), 'utf8').catch(() => null),
      writeFile: (_name, contents) => void (binary = contents as Uint8Array),
      transforms: [new InlineHelpers()],
    },
  );
  if (error) throw error;
  return Buffer.from(binary).toString('base64');
}

const binaries = {
  single: await compile('index', 'f32'),
  double: await compile('index', 'f64'),
  scanner: await compile('scanner', 'f64'),
};
await writeFile(`${folder}/binaries.generated.ts`, `export const binaries = ${JSON.stringify(binaries)};\n`);
