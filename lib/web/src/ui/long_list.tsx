import { useVirtualizer } from "@tanstack/react-virtual";
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from "react";

interface Props<Item> {
    label: string;
    items: readonly Item[];
    /** In pixels. It is only a first guess. */
    rowHeight: number;
    /** The one that is picked, which the arrow keys change. */
    current: number;
    onPick: (index: number) => void;
    /** Enter. */
    onOpen?: (index: number) => void;
    children: (item: Item, isCurrent: boolean) => ReactNode;
}

/** Only the rows in sight are in the page, so it may have any number. */
export function LongList<Item>({ label, items, rowHeight, current, onPick, onOpen = onPick, children }: Props<Item>) {
    const element = useRef<HTMLDivElement>(null);
    const rows = useVirtualizer({ count: items.length, getScrollElement: () => element.current, estimateSize: () => rowHeight, overscan: 8 });
    useEffect(() => {
        if (current >= 0) {
            rows.scrollToIndex(current);
        }
    }, [rows, current]);
    const onKeyDown = (event: KeyboardEvent) => {
        const next = { ArrowDown: current + 1, ArrowUp: current - 1, Home: 0, End: items.length - 1, Enter: Math.max(0, current) }[event.key];
        if (event.target === event.currentTarget && next !== undefined && next >= 0 && next < items.length) {
            event.preventDefault();
            (event.key === "Enter" ? onOpen : onPick)(next);
        }
    };
    return (
        <div ref={element} className="long-list" role="listbox" aria-label={label} tabIndex={0} onKeyDown={onKeyDown}>
            <div style={{ height: rows.getTotalSize() }}>
                {rows.getVirtualItems().map(({ index, start }) => (
                    <div key={index} ref={rows.measureElement} data-index={index} role="option" aria-selected={index === current} style={{ translate: `0 ${start}px` }} onClick={() => onPick(index)}>
                        {children(items[index] as Item, index === current)}
                    </div>
                ))}
            </div>
        </div>
    );
}
