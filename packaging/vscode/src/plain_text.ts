// VS Code reads markup in most places where an extension shows words. These keep a writer's words as they are.

/** In a label, `$(name)` would be an icon. */
export function plainLabel(words: string): string {
    return words.replace(/\$\([\w~-]+\)/g, "\\$&");
}

/** In a notification or a prompt, `[words](command:name)` would be a link. There is no escape, so a word joiner breaks it. */
export function plainMessage(words: string): string {
    return words.replaceAll("](", "]\u2060(");
}

/** In a terminal, a control character would be obeyed. */
export function plainLine(words: string): string {
    return words.replace(/\p{Cc}/gu, " ");
}
