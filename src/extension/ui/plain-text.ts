/** For quick picks and the status bar, which would draw `$(name)` as an icon. */
export function withoutIcons(text: string): string {
  return text.replace(/\$\([\w~-]+\)/g, '\\$&');
}

/** For notifications, which would turn `[text](command:…)` into a link and have no escape for it. */
export function withoutLinks(text: string): string {
  return text.replaceAll('](', ']\u200B(');
}

/** For Markdown. With every mark escaped, not even a bare address becomes a link. */
export function asMarkdown(text: string): string {
  return text.replace(/[!-/:-@[-`{-~]/g, '\\$&');
}

/** Short enough for a label, with its line ends shown. */
export function oneLine(text: string, most: number = 80): string {
  const line = text.slice(0, most).replace(/\r\n|[\r\n\u2028\u2029]/g, '↵');
  return text.length > most ? `${line}…` : line;
}
