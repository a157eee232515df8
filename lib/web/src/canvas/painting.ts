// Paints boxes and arrows on a bitmap, for views with too many of them to be elements.
import { useSyncExternalStore } from "react";

import type { Sight } from "./board_state";
import type { Arrow, Box, Move, Plan } from "./plan";
import { curve, head } from "./routing";

const COLOURS = ["surface", "sunken", "border-strong", "text", "text-muted", "arrow", "accent", "accent-soft", "error", "error-soft", "warning", "warning-soft", "trail", "trail-soft", "player", "player-soft"] as const;
export type Palette = Record<(typeof COLOURS)[number] | "font", string>;

let palette: Palette | undefined;

/** A bitmap cannot use the theme's variables, so an element is asked what they come to. */
function readPalette(): Palette {
    if (palette === undefined) {
        const probe = document.body.appendChild(document.createElement("span"));
        const colours = COLOURS.map((name) => {
            probe.style.color = `var(--${name})`;
            return [name, getComputedStyle(probe).color];
        });
        palette = Object.fromEntries([...colours, ["font", getComputedStyle(probe).fontFamily]]) as Palette;
        probe.remove();
    }
    return palette;
}

function watchTheme(notify: () => void): () => void {
    const changed = () => {
        palette = undefined;
        notify();
    };
    const scheme = matchMedia("(prefers-color-scheme: dark)");
    const observer = new MutationObserver(changed);
    scheme.addEventListener("change", changed);
    observer.observe(document.documentElement, { attributes: true });
    observer.observe(document.body, { attributes: true });
    // The theme may have changed while no board was on show.
    changed();
    return () => {
        scheme.removeEventListener("change", changed);
        observer.disconnect();
    };
}

export function usePalette(): Palette {
    return useSyncExternalStore(watchTheme, readPalette);
}

export function coloursOf(box: Box, colours: Palette): { fill: string; line: string } {
    const tone = box.isOnTrail ? "trail" : box.tone === "error" || box.tone === "warning" ? box.tone : box.isEntry ? "player" : undefined;
    if (tone !== undefined) {
        return { fill: colours[`${tone}-soft`], line: colours[tone] };
    }
    return { fill: box.tone === "unreachable" ? colours.sunken : colours.surface, line: colours["border-strong"] };
}

/** Breaks a name between its words where it can, and ends it with an ellipsis if the lines run out. */
function wrap(pen: CanvasRenderingContext2D, name: string, width: number, most: number): string[] {
    const fits = (text: string) => pen.measureText(text).width <= width;
    const words = name.slice(0, 120).split(/(?<=[_\s./-])|(?<=\p{Ll})(?=[\p{Lu}\d])/u);
    const lines = [""];
    for (const piece of words.flatMap((word) => (fits(word) ? word : Array.from(word)))) {
        const last = lines.pop() ?? "";
        if (last === "" || fits(last + piece)) {
            lines.push(last + piece);
        } else if (lines.length + 1 < most) {
            lines.push(last, piece);
        } else {
            return [...lines, `${fits(`${last}…`) ? last : Array.from(last).slice(0, -1).join("")}…`];
        }
    }
    return lines;
}

const SMALLEST_TEXT = 10;
/** A box that is narrower than this on the screen has no room for a name. */
export const NARROWEST_NAMED = 36;

/** It paints in the screen's pixels, so that lines and names keep their size at any zoom. */
export class Painter {
    constructor(
        private readonly pen: CanvasRenderingContext2D,
        private readonly sight: Sight,
        private readonly colours: Palette,
    ) {}

    arrows(plan: Plan, arrows: Iterable<Arrow>, look: "plain" | "lit", move?: Move): void {
        const { pen, sight, colours } = this;
        const all = [...arrows];
        // A crowd gets plain curves a pixel wide, which paint many times faster.
        const isCrowd = all.length > 400;
        pen.save();
        pen.scale(sight.zoom, sight.zoom);
        pen.translate(-sight.x, -sight.y);
        for (const arrow of all) {
            const { start, end } = plan.endsOf(arrow, move);
            const isStrong = look === "lit" || arrow.isOnTrail === true;
            const isLong = Math.abs(end.x - start.x) + Math.abs(end.y - start.y) > 2500;
            pen.strokeStyle = pen.fillStyle = look === "lit" ? colours.accent : arrow.isOnTrail ? colours.trail : colours.arrow;
            pen.globalAlpha = isStrong ? 1 : isCrowd && isLong ? 0.15 : end.x < start.x ? 0.45 : 0.8;
            pen.lineWidth = (isCrowd ? 0.99 / devicePixelRatio : isStrong ? 2 : 1.25) / sight.zoom;
            const straight = `M${start.x} ${start.y}L${end.x} ${end.y}`;
            pen.stroke(new Path2D(!isCrowd ? plan.routeOf(arrow, move).path : isLong ? straight : curve(start, end)));
            if (sight.zoom > 0.08) {
                pen.fill(new Path2D(head(end, 0.7 / sight.zoom)));
            }
        }
        pen.restore();
    }

    box(box: Box, isSelected: boolean): void {
        const { pen, sight, colours } = this;
        const [x, y] = [(box.x - sight.x) * sight.zoom, (box.y - sight.y) * sight.zoom];
        const [width, height] = [box.width * sight.zoom, box.height * sight.zoom];
        const { fill, line } = coloursOf(box, colours);
        pen.fillStyle = isSelected ? colours["accent-soft"] : fill;
        pen.strokeStyle = isSelected ? colours.accent : line;
        pen.lineWidth = isSelected || box.isCurrent ? 2 : 1;
        if (width < NARROWEST_NAMED) {
            pen.fillRect(x, y, width, height);
            pen.strokeRect(x, y, width, height);
            return;
        }
        pen.setLineDash(box.tone === "unreachable" ? [4, 3] : []);
        pen.beginPath();
        pen.roundRect(x, y, width, height, Math.max(3, 14 * sight.zoom));
        pen.fill();
        pen.stroke();
        pen.setLineDash([]);

        const size = Math.round(Math.max(SMALLEST_TEXT, Math.min(16, width / 7.5)));
        pen.font = `${size > 11 ? 600 : 500} ${size}px ${colours.font}`;
        pen.fillStyle = box.tone === "unreachable" ? colours["text-muted"] : colours.text;
        pen.textAlign = "center";
        pen.textBaseline = "middle";
        const lines = wrap(pen, box.label, width - 6, Math.min(4, Math.floor(height / (size * 1.15))));
        lines.forEach((text, index) => pen.fillText(text, x + width / 2, y + height / 2 + (index - (lines.length - 1) / 2) * size * 1.15));
    }
}
