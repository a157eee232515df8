import "./controls.css";

import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";

import { type Side, Tooltip } from "./tooltip";

interface ButtonProps extends ComponentProps<"button"> {
    look?: "plain" | "primary" | "quiet" | "danger";
    isSmall?: boolean;
    icon?: LucideIcon;
}

export function Button({ look = "plain", isSmall = false, icon: Icon, className = "", children, ...rest }: ButtonProps) {
    return (
        <button type="button" className={`ui-button ui-${look} ${isSmall ? "ui-small" : ""} ${className}`} {...rest}>
            {Icon !== undefined && <Icon size={isSmall ? 14 : 16} aria-hidden />}
            {children}
        </button>
    );
}

interface IconButtonProps extends Omit<ButtonProps, "children"> {
    icon: LucideIcon;
    /** Its name for a screen reader, and its tip. */
    label: string;
    keys?: string;
    tipSide?: Side;
}

export function IconButton({ label, keys, tipSide, className = "", ...rest }: IconButtonProps) {
    return (
        <Tooltip text={label} keys={keys} side={tipSide}>
            <Button look="quiet" aria-label={label} className={`ui-icon-button ${className}`} {...rest} />
        </Tooltip>
    );
}
