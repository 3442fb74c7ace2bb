/** For quick picks and the status bar, which would draw `$(name)` as an icon. */
export function withoutIcons(text: string): string {
  return text.replace(/\$\([\w~-]+\)/g, '\\$&');
}

/** For notifications, which would turn `[text](command:…)` into a link and have no escape for it. */
export function withoutLinks(text: string): string {
  return text.replaceAll('](', ']\u200B(');
}
