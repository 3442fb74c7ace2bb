import { InvalidArgumentError, Option, type Command } from 'commander';
import * as z from 'zod';

type Field = z.core.JSONSchema.JSONSchema;

const DELIMITER_NAMES = new Map(
  Object.entries({ tab: '\t', '\\t': '\t', space: ' ', comma: ',', semicolon: ';', bar: '|' }),
);

/** The options whose values are spelled in a way of their own on a command line. */
const SPELLINGS: Record<string, { placeholder: string; parse: (text: string) => unknown }> = {
  delimiter: { placeholder: 'character|tab|space', parse: (text) => DELIMITER_NAMES.get(text.toLowerCase()) ?? text },
  missingCode: { placeholder: 'x|name=x|none', parse: (text) => text },
  pair: { placeholder: 'name:name', parse: parsePair },
  reference: { placeholder: 'name=level', parse: parseReference },
  sign: { placeholder: 'name=+|-', parse: parseSign },
  bound: { placeholder: 'name=low:high', parse: parseBound },
  penaltyFactor: { placeholder: 'name=x', parse: parseFactor },
};

/** Gives a command one flag for each option of a schema. The schema itself checks the values and fills defaults. */
export function addSchemaFlags(command: Command, schema: z.ZodObject): Command {
  const fields = z.toJSONSchema(schema, { io: 'input' }).properties as Record<string, Field>;
  for (const [key, field] of Object.entries(fields)) {
    for (const option of optionsFor(key, field)) command.addOption(option);
  }
  return command;
}

/** Respells the option that a message starts with as its flag. */
export function withFlagNames(message: string): string {
  return message.replace(/^Option (\w+):/, (_all, key: string) => `--${kebabCase(key)}:`);
}

export function parseNumber(text: string): number {
  if (text.trim() === '' || !Number.isFinite(Number(text))) throw new InvalidArgumentError('Expected a number.');
  return Number(text);
}

function optionsFor(key: string, field: Field): Option[] {
  const flag = kebabCase(key);
  const { description = '' } = field;
  if (field.type === 'boolean') {
    const on = new Option(`--${flag}`, description);
    return field.default === false ? [on] : [on, new Option(`--no-${flag}`, `the opposite of --${flag}`)];
  }
  const { placeholder, parse } = SPELLINGS[key] ?? spellingOf(field);
  const usage = `--${flag} <${placeholder}>`;
  if (field.type === 'array') {
    const option = new Option(usage, `${description} (repeatable)`);
    return [option.argParser((text, earlier: unknown[] | undefined) => [...(earlier ?? []), parse(text)])];
  }
  const fallback = field.default === undefined ? '' : ` (default: ${JSON.stringify(field.default)})`;
  return [new Option(usage, description + fallback).argParser(parse)];
}

function spellingOf(field: Field): (typeof SPELLINGS)[string] {
  if (field.enum) return { placeholder: field.enum.join('|'), parse: (text) => text.toLowerCase() };
  if (field.type === 'integer') return { placeholder: 'n', parse: parseNumber };
  if (field.type === 'number') return { placeholder: 'x', parse: parseNumber };
  if (field.anyOf) {
    const words = field.anyOf.map((choice) => choice.const).filter((word) => typeof word === 'string');
    return {
      placeholder: ['x', ...words].join('|'),
      parse: (text) => words.find((word) => word === text.toLowerCase()) ?? parseNumber(text),
    };
  }
  return { placeholder: 'name', parse: (text) => text };
}

/** Splits at the last equals sign, since the name of a level holds one. */
function parseFactor(text: string): { name: string; factor: number } {
  const split = text.lastIndexOf('=');
  if (split < 1) throw new InvalidArgumentError('Expected NAME=X, such as age=0.');
  return { name: text.slice(0, split), factor: parseNumber(text.slice(split + 1)) };
}

/** Splits at the first equals sign, since a level such as <=50K may hold one. */
function parseReference(text: string): { name: string; level: string } {
  const split = text.indexOf('=');
  if (split < 1) throw new InvalidArgumentError('Expected NAME=LEVEL, such as plan=basic.');
  return { name: text.slice(0, split), level: text.slice(split + 1) };
}

function parseSign(text: string): { name: string; sign: string } {
  const [, name, sign] = /^(.+)=([+-])$/s.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('Expected NAME=+ or NAME=-.');
  return { name, sign };
}

function parseBound(text: string): { name: string; low?: number; high?: number } {
  const [, name, low, high] = /^(.+)=([^=:]*):([^=:]*)$/s.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('Expected NAME=LOW:HIGH, such as age=-0.1:0.1 or age=:0.1.');
  return { name, ...(low && { low: parseNumber(low) }), ...(high && { high: parseNumber(high) }) };
}

/** Spaces around the colon allow names that hold one. */
function parsePair(text: string): string[] {
  const names = text.split(text.includes(' : ') ? ' : ' : ':');
  if (names.length !== 2) throw new InvalidArgumentError('Expected two names, such as age:sex.');
  return names;
}

function kebabCase(key: string): string {
  return key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}
