import { Tooltip } from "radix-ui";
import type { ReactNode } from "react";

import { Dialogs } from "./dialog";
import { PointMenu } from "./menu";
import { Toasts } from "./toast";

/** It stands once, around the whole app, and draws what `showDialog`, `openMenu` and `toast` are given. */
export function Widgets({ children }: { children: ReactNode }) {
    return (
        <Tooltip.Provider delayDuration={450}>
            {children}
            <PointMenu />
            <Dialogs />
            <Toasts />
        </Tooltip.Provider>
    );
}
