import { Popover as Radix } from "radix-ui";
import type { ReactElement, ReactNode } from "react";

import { keepsItsEvents, stayWhileComposing } from "./floating";
import type { Side } from "./tooltip";

interface Props extends Omit<Radix.PopoverContentProps, "side"> {
    /** Its name for a screen reader. */
    label: string;
    /** A button that opens and closes it. */
    trigger?: ReactElement;
    /** In place of a trigger, an element or a point of the window that it stands by while `open`. */
    anchor?: ReactElement;
    at?: { x: number; y: number };
    open?: boolean;
    onOpenChange?: (open: boolean) => void;
    side?: Side;
    children: ReactNode;
}

export function Popover({ label, trigger, anchor, at, open, onOpenChange, className = "", ...rest }: Props) {
    return (
        <Radix.Root open={open} onOpenChange={onOpenChange}>
            {trigger !== undefined && <Radix.Trigger asChild>{trigger}</Radix.Trigger>}
            {anchor !== undefined && <Radix.Anchor asChild>{anchor}</Radix.Anchor>}
            {at !== undefined && <Radix.Anchor virtualRef={{ current: { getBoundingClientRect: () => new DOMRect(at.x, at.y) } }} />}
            <Radix.Portal>
                <Radix.Content
                    className={`ui-popover nokey ${className}`}
                    aria-label={label}
                    align="start"
                    sideOffset={6}
                    collisionPadding={8}
                    onEscapeKeyDown={stayWhileComposing}
                    {...keepsItsEvents}
                    {...rest}
                />
            </Radix.Portal>
        </Radix.Root>
    );
}
