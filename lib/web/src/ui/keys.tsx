const isMac = /Mac|iPhone|iPad/.test(navigator.userAgent);
const namesOnMac: Record<string, string> = { Mod: "⌘", Shift: "⇧", Alt: "⌥" };

function nameOf(key: string): string {
    return (isMac ? namesOnMac[key] : undefined) ?? (key === "Mod" ? "Ctrl" : key);
}

/** Keys that are pressed together, such as `Mod+Shift+Z`. `Mod` is Ctrl, or ⌘ on a Mac. */
export function Keys({ keys }: { keys: string }) {
    return (
        <span className="ui-keys">
            {keys.split(/\+(?=.)/).map((key) => (
                <kbd key={key}>{nameOf(key)}</kbd>
            ))}
        </span>
    );
}

/** Whether a key goes to a field, a menu or a dialog, and so is no shortcut. */
export function isTyping(event: { target: EventTarget | null }): boolean {
    const { target } = event;
    return (
        target instanceof HTMLElement &&
        (target.isContentEditable || target.closest("input, textarea, select, [role=menu], [role=dialog], [role=alertdialog]") !== null)
    );
}

/** Whether an input method takes this key. Safari ends the composition before it sends the key that ended it. */
export function isComposing(event: KeyboardEvent): boolean {
    // eslint-disable-next-line @typescript-eslint/no-deprecated
    return event.isComposing || event.keyCode === 229;
}

/** Such as `Mod+z`, `Alt+ArrowUp` or `F2`. In a Cyrillic or Greek layout, a letter goes by the Latin one on the same key. */
export function nameOfKey(event: Pick<KeyboardEvent, "key" | "code" | "ctrlKey" | "metaKey" | "altKey">): string {
    const key = /^Key[A-Z]$/.test(event.code) && /^\P{ASCII}$/u.test(event.key) ? event.code.slice(3) : event.key;
    return `${event.ctrlKey || event.metaKey ? "Mod+" : ""}${event.altKey ? "Alt+" : ""}${key.length === 1 ? key.toLowerCase() : key}`;
}
