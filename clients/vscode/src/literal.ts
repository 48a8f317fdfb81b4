/**
 * Keeps text from being read as VS Code's markup: `$(icon)` in a picker, `[label](link)` in a
 * message. Neither place has an escape for both, so a zero-width space breaks them.
 */
export function literal(text: string): string {
  return text.replace(/([$\]])\(/g, "$1\u200b(");
}
