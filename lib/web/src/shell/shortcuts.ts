// The keys that work in every part of the window.
import { fit, zoomBy } from "../canvas/camera";
import { stepThroughHistory } from "../state/editing";
import { openFile, toggleProblems } from "../state/store";
import { isTyping, nameOfKey } from "../ui/keys";
import { showHelp } from "./help";

function focusNextRegion(step: number): void {
    const regions = [...document.querySelectorAll<HTMLElement>("[data-region]")];
    regions.at((regions.findLastIndex((region) => region.contains(document.activeElement)) + step) % regions.length)?.focus();
}

export function takeShortcut(event: KeyboardEvent): void {
    const search = () => document.querySelector<HTMLInputElement>("#search")?.select();
    const anywhere: Record<string, () => unknown> = { F6: () => focusNextRegion(event.shiftKey ? -1 : 1), F8: toggleProblems, "Mod+f": search };
    const outsideFields: Record<string, () => unknown> = {
        "/": search,
        "?": showHelp,
        "+": () => zoomBy(1.25),
        "=": () => zoomBy(1.25),
        "-": () => zoomBy(0.8),
        0: () => fit(),
        o: () => openFile(undefined),
        Escape: () => document.activeElement?.closest("main, body:focus") !== null && openFile(undefined),
        "Mod+z": () => stepThroughHistory(event.shiftKey ? "redo" : "undo"),
        "Mod+y": () => stepThroughHistory("redo"),
    };
    const name = nameOfKey(event);
    const action = anywhere[name] ?? (isTyping(event) ? undefined : outsideFields[name]);
    if (action !== undefined && !event.defaultPrevented) {
        event.preventDefault();
        action();
    }
}
