import "./floating.css";

import { Info, TriangleAlert, X } from "lucide-react";
import { useEffect, useState } from "react";
import { create } from "zustand";

import { Button } from "./button";

interface Details {
    kind?: "note" | "error";
    help?: string;
    action?: { label: string; run: () => unknown };
    /** It stays until it is closed. */
    lasts?: boolean;
}
type Toast = Details & { id: number; message: string };

const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));
const mostThatPass = 3;
let lastId = 0;

export function toast(message: string, details: Details = {}): void {
    useToasts.setState(({ toasts }) => {
        const others = toasts.filter((other) => other.message !== message || other.help !== details.help);
        const crowdedOut = others.filter((other) => other.lasts !== true).slice(0, 1 - mostThatPass);
        return { toasts: [...others.filter((other) => !crowdedOut.includes(other)), { ...details, message, id: ++lastId }] };
    });
}

function dismiss(id: number) {
    useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((other) => other.id !== id) }));
}

function ToastView({ id, message, kind = "note", help, action, lasts = false }: Toast) {
    const [isHeld, setHeld] = useState(false);
    const readingTime = 4000 + 60 * (message.length + (help?.length ?? 0));
    useEffect(() => {
        const timer = isHeld || lasts ? undefined : setTimeout(() => dismiss(id), readingTime);
        return () => clearTimeout(timer);
    }, [id, isHeld, lasts, readingTime]);
    const Icon = kind === "error" ? TriangleAlert : Info;
    return (
        <div
            className={`ui-toast ui-toast-${kind}`}
            role={kind === "error" ? "alert" : "status"}
            onPointerEnter={() => setHeld(true)}
            onPointerLeave={() => setHeld(false)}
            onFocus={() => setHeld(true)}
            onBlur={() => setHeld(false)}
        >
            <Icon size={16} aria-hidden />
            <div className="ui-toast-words">
                {message}
                {help !== undefined && <div className="ui-hint">{help}</div>}
            </div>
            {action !== undefined && (
                <Button
                    isSmall
                    onClick={() => {
                        dismiss(id);
                        action.run();
                    }}
                >
                    {action.label}
                </Button>
            )}
            <Button look="quiet" isSmall icon={X} className="ui-icon-button" aria-label="Dismiss" onClick={() => dismiss(id)} />
        </div>
    );
}

export function Toasts() {
    const toasts = useToasts((state) => state.toasts);
    // A click on a toast must not count as one outside the dialog or popover that it speaks of.
    return (
        <div className="ui-toasts" aria-live="polite" onPointerDown={(event) => event.stopPropagation()}>
            {toasts.map((each) => (
                <ToastView key={each.id} {...each} />
            ))}
        </div>
    );
}
