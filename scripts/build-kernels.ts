// Compiles the AssemblyScript kernels once for each precision, into a module that the engine imports.
import { writeFile } from 'node:fs/promises';
import asc from 'assemblyscript/asc';

const folder = 'src/engine/solvers/kernels';

async function compile(realBytes: 4 | 8): Promise<string> {
  let binary: Uint8Array = new Uint8Array();
  const { error } = await asc.main(
    [
      `${folder}/assembly/index.ts`,
      ...'--outFile kernels.wasm -O3 --noAssert --runtime stub --enable simd,threads'.split(' '),
      ...'--importMemory --sharedMemory --initialMemory 1 --maximumMemory 65536'.split(' '),
      ...`--use REAL_BYTES=${realBytes} --use abort=`.split(' '),
    ],
    { stderr: process.stderr, writeFile: (_name, contents) => void (binary = contents as Uint8Array) },
  );
  if (error) throw error;
  return Buffer.from(binary).toString('base64');
}

const binaries = { single: await compile(4), double: await compile(8) };
await writeFile(`${folder}/binaries.generated.ts`, `export const binaries = ${JSON.stringify(binaries)};\n`);
