// All of iconv-lite. Its tables are large, so this is a bundle of its own that a UTF-8 file never waits for.
import iconv from 'iconv-lite';
import type { DecodeOptions, DecoderStream } from 'iconv-lite/web';

export interface Codec {
  /** The same for all the aliases of an encoding. */
  name: string;
  getDecoder: (options: DecodeOptions) => DecoderStream;
}

export function findCodec(encoding: string): Codec | undefined {
  if (!iconv.encodingExists(encoding)) return undefined;
  const codec = iconv.getCodec(encoding);
  // Only these codecs do not know their names. Asking for the others would build their tables.
  const name =
    'encodingName' in codec
      ? String(codec.encodingName)
      : iconv.getEncodings().find((other) => /^(utf|eucjp|iso2022)/.test(other) && iconv.getCodec(other) === codec);
  return { name: name ?? encoding, getDecoder: (options) => iconv.getDecoder(encoding, options) };
}
