import { X } from "lucide-react";
import { type PointerEvent, useState } from "react";

import { InstancesPanel } from "../panels/instances_panel";
import { NamesPanel } from "../panels/names_panel";
import { TextPanel } from "../panels/text_panel";
import { PlayPane } from "../play/play_pane";
import { showPanel, useStore } from "../state/store";
import { IconButton } from "../ui/button";
import { panels } from "./top_bar";

const contents = { names: NamesPanel, instances: InstancesPanel, text: TextPanel, play: PlayPane };

export function SidePanel() {
    const panel = useStore((state) => state.panel);
    const [width, setWidth] = useState(340);
    if (panel === undefined) {
        return null;
    }
    const resize = (wanted: number) => setWidth(Math.max(260, Math.min(window.innerWidth - 160, wanted)));
    const drag = (event: PointerEvent<HTMLElement>) => {
        if (event.type === "pointerdown") {
            event.preventDefault();
            event.currentTarget.setPointerCapture(event.pointerId);
        } else if (event.currentTarget.hasPointerCapture(event.pointerId)) {
            resize(window.innerWidth - event.clientX);
        }
    };
    const Content = contents[panel];
    return (
        <aside className="side-panel" aria-label={panels[panel].title} style={{ width }} data-region tabIndex={-1}>
            <div
                className="side-edge"
                role="separator"
                aria-label="Width of the panel"
                aria-orientation="vertical"
                aria-valuenow={width}
                tabIndex={0}
                onPointerDown={drag}
                onPointerMove={drag}
                onKeyDown={({ key }) => resize(width + ({ ArrowLeft: 40, ArrowRight: -40 }[key] ?? 0))}
            />
            <header>
                <h2>{panels[panel].title}</h2>
                <IconButton icon={X} isSmall label="Close the panel" onClick={() => showPanel(undefined)} />
            </header>
            <Content />
        </aside>
    );
}
