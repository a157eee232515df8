import "./floating.css";

import { Tooltip as Radix } from "radix-ui";
import type { ReactElement, ReactNode } from "react";

import { Keys } from "./keys";

/** Its child is one element that takes a ref. `keys` is as `Keys` takes it. */
export function Tooltip({ text, keys, side, children }: { text: ReactNode; keys?: string; side?: Side; children: ReactElement }) {
    return (
        <Radix.Root disableHoverableContent>
            <Radix.Trigger asChild onFocus={showOnlyForKeyboard}>
                {children}
            </Radix.Trigger>
            <Radix.Portal>
                <Radix.Content className="ui-tooltip" side={side ?? "bottom"} sideOffset={6} collisionPadding={8}>
                    {text}
                    {keys !== undefined && <Keys keys={keys} />}
                </Radix.Content>
            </Radix.Portal>
        </Radix.Root>
    );
}

export type Side = "top" | "right" | "bottom" | "left";

/** Focus that a closing dialog or menu gives back would otherwise raise a tip, which swallows the next Escape. */
function showOnlyForKeyboard(event: React.FocusEvent) {
    if (event.relatedTarget === null || !event.currentTarget.matches(":focus-visible")) {
        event.preventDefault();
    }
}
