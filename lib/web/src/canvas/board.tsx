// Boxes and arrows, to pan, zoom, select and drag. The nodes of a file and the overview of the files are each one.
//
// React Flow moves the view. Its own nodes and edges cost too much by the thousand, so only what is in sight is in the
// page, and from far away it is all painted on a bitmap.
import "@xyflow/react/dist/base.css";
import "./board.css";

import { Background, ReactFlow, ReactFlowProvider, useReactFlow, type Viewport, ViewportPortal } from "@xyflow/react";
import { Maximize, Minus, Plus } from "lucide-react";
import { type ReactNode, useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";

import { IconButton } from "../ui/button";
import { Arrows, Sketches } from "./arrows";
import { type BoardActions, boardInput } from "./board_input";
import { clearBoard, useBoard } from "./board_state";
import { attachCamera, fit, MAX_ZOOM, MIN_ZOOM, openingView, updateSight, viewport, zoomBy } from "./camera";
import { FarView } from "./far_view";
import { Frame } from "./frame";
import { Minimap } from "./minimap";
import { type Arrow, type Box, Plan } from "./plan";

interface Props extends BoardActions {
    /** Each board opens where it was left. */
    name: string;
    label: string;
    boxes: readonly Box[];
    arrows: readonly Arrow[];
    /** A box that stays in the page wherever the view is. */
    kept?: string;
    Content: (props: { id: string }) => ReactNode;
    /** It lies over the board, once that is ready. */
    children?: ReactNode;
}

const lastViews = new Map<string, Viewport>();
const nothing: never[] = [];

function Scene({ plan, selected, kept, Content, isDraggable }: Pick<Props, "selected" | "kept" | "Content"> & { plan: Plan; isDraggable: boolean }) {
    const sight = useBoard((state) => state.sight);
    const focused = useBoard((state) => state.focused);
    const sought = useBoard((state) => state.sought);
    const chosen = useMemo(() => new Set(selected), [selected]);
    if (sight === undefined) {
        return null;
    }
    const near = new Set(sight.isFar ? [] : plan.grid.within(sight));
    // Elements that changed their order would lose the focus.
    const mounted = [...plan.boxes.values()].filter((box) => near.has(box) || box.id === focused || box.id === sought || box.id === kept);
    return (
        <ViewportPortal>
            {sight.isFar ? <FarView plan={plan} sight={sight} selected={chosen} /> : <Arrows plan={plan} sight={sight} selected={chosen} />}
            {mounted.map((box) => (
                <Frame key={box.id} {...box} Content={Content} isSelected={chosen.has(box.id)} isDraggable={isDraggable} isHidden={sight.isFar} />
            ))}
            <Sketches />
        </ViewportPortal>
    );
}

function Inside({ name, label, boxes, arrows, kept, Content, children, ...actions }: Props) {
    const flow = useReactFlow();
    const element = useRef<HTMLDivElement>(null);
    const measures = useBoard((state) => state.measures);
    const isFar = useBoard((state) => state.sight?.isFar);
    const plan = useMemo(() => new Plan(boxes, arrows, measures), [boxes, arrows, measures]);
    const [first, setFirst] = useState<Viewport>();
    const [isReady, setReady] = useState(false);
    useLayoutEffect(() => useBoard.setState({ plan }), [plan]);
    useLayoutEffect(() => {
        const board = element.current;
        if (board === null) {
            return undefined;
        }
        setFirst(lastViews.get(name) ?? openingView(useBoard.getState().plan, board.getBoundingClientRect()));
        const detach = attachCamera(flow, board);
        return () => {
            detach();
            clearBoard();
        };
    }, [flow, name]);
    useEffect(() => {
        const sizes = new ResizeObserver(() => updateSight(true));
        if (isReady && element.current !== null) {
            sizes.observe(element.current);
            if (document.activeElement === document.body && document.hasFocus()) {
                element.current.focus();
            }
        }
        return () => sizes.disconnect();
    }, [isReady]);
    const rest = () => {
        updateSight(true);
        lastViews.set(name, viewport());
    };
    return (
        <div className="board" data-far={isFar}>
            <div ref={element} className="board-surface" role="application" aria-label={label} tabIndex={0} data-region {...boardInput(actions)}>
                {first && (
                    <ReactFlow
                        nodes={nothing}
                        edges={nothing}
                        defaultViewport={first}
                        minZoom={MIN_ZOOM}
                        maxZoom={MAX_ZOOM}
                        zoomOnDoubleClick={false}
                        selectionKeyCode={null}
                        deleteKeyCode={null}
                        panActivationKeyCode={null}
                        disableKeyboardA11y
                        proOptions={{ hideAttribution: true }}
                        onInit={() => setReady(true)}
                        onMove={() => updateSight(false)}
                        onMoveEnd={rest}
                    >
                        {!isFar && <Background gap={24} size={1.6} color="var(--canvas-dots)" />}
                        <Scene plan={plan} selected={actions.selected} kept={kept} Content={Content} isDraggable={actions.onMove !== undefined} />
                    </ReactFlow>
                )}
            </div>
            {isReady && (
                <>
                    {children}
                    <div className="board-tools board-zoom">
                        <IconButton icon={Minus} label="Zoom out" keys="-" tipSide="top" onClick={() => zoomBy(0.8)} />
                        <IconButton icon={Plus} label="Zoom in" keys="+" tipSide="top" onClick={() => zoomBy(1.25)} />
                        <IconButton icon={Maximize} label="Fit to the window" keys="0" tipSide="top" onClick={() => fit()} />
                    </div>
                    <Minimap plan={plan} selected={actions.selected} />
                </>
            )}
        </div>
    );
}

export function Board(props: Props) {
    return (
        <ReactFlowProvider key={props.name}>
            <Inside {...props} />
        </ReactFlowProvider>
    );
}
