import { type RefObject, useLayoutEffect, useState } from "react";

export function useSize(element: RefObject<Element | null>): { width: number; height: number } {
    const [size, setSize] = useState({ width: 0, height: 0 });
    useLayoutEffect(() => {
        const sizes = new ResizeObserver(([entry]) => entry && setSize({ width: entry.contentRect.width, height: entry.contentRect.height }));
        if (element.current !== null) {
            sizes.observe(element.current);
        }
        return () => sizes.disconnect();
    }, [element]);
    return size;
}
