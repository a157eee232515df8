import { Check, ChevronRight, type LucideIcon } from "lucide-react";
import { DropdownMenu as Radix } from "radix-ui";
import { type ReactElement, type ReactNode, useRef } from "react";
import { create } from "zustand";

import { giveFocusBack, keepsItsEvents } from "./floating";
import { Keys } from "./keys";

export interface MenuAction {
    label: string;
    icon?: LucideIcon;
    /** As `Keys` takes them. They are only shown. */
    keys?: string;
    hint?: ReactNode;
    isDanger?: boolean;
    isDisabled?: boolean;
    isChecked?: boolean;
    /** It runs once the menu has closed and given the focus back, so it may move the focus itself. */
    run?: () => unknown;
    /** A submenu. */
    items?: MenuItem[];
}

/** `false` and `undefined` are left out, as are separators with nothing between them. */
export type MenuItem = MenuAction | { heading: string } | "separator" | false | undefined;
type Items = MenuItem[] | (() => MenuItem[]);
type Choose = (action: MenuAction) => void;

function Face({ action: { icon, label, hint, keys, items, isChecked } }: { action: MenuAction }) {
    const Icon = isChecked === true ? Check : icon;
    return (
        <>
            <span className="ui-menu-icon">{Icon !== undefined && <Icon size={15} aria-hidden />}</span>
            <span className="ui-menu-label">{label}</span>
            {hint !== undefined && <span className="ui-menu-hint">{hint}</span>}
            {keys !== undefined && (
                <span aria-hidden>
                    <Keys keys={keys} />
                </span>
            )}
            {items !== undefined && <ChevronRight size={14} aria-hidden />}
        </>
    );
}

function Action({ action, choose }: { action: MenuAction; choose: Choose }) {
    const shared = {
        className: `ui-menu-item ${action.isDanger === true ? "ui-menu-danger" : ""}`,
        disabled: action.isDisabled,
        textValue: action.label,
        children: <Face action={action} />,
    };
    if (action.items !== undefined) {
        return (
            <Radix.Sub>
                <Radix.SubTrigger {...shared} />
                <Radix.Portal>
                    <Radix.SubContent className="ui-menu nokey" sideOffset={4} alignOffset={-5} collisionPadding={8}>
                        <List items={action.items} choose={choose} />
                    </Radix.SubContent>
                </Radix.Portal>
            </Radix.Sub>
        );
    }
    return action.isChecked === undefined ? (
        <Radix.Item {...shared} onSelect={() => choose(action)} />
    ) : (
        <Radix.CheckboxItem {...shared} checked={action.isChecked} onSelect={() => choose(action)} />
    );
}

function List({ items, choose }: { items: Items; choose: Choose }) {
    return (typeof items === "function" ? items() : items).map((item, index) => {
        if (item === false || item === undefined) {
            return null;
        }
        if (item === "separator") {
            return <Radix.Separator key={index} className="ui-menu-separator" />;
        }
        return "heading" in item ? (
            <Radix.Label key={index} className="ui-menu-heading">
                {item.heading}
            </Radix.Label>
        ) : (
            <Action key={index} action={item} choose={choose} />
        );
    });
}

interface MenuProps {
    items: Items;
    align?: "start" | "center" | "end";
    open?: boolean;
    onOpenChange?: (open: boolean) => void;
    /** Where the focus goes back to, if not to the button. */
    opener?: Element | null;
    /** The button that opens it. */
    children: ReactElement;
}

export function Menu({ items, align = "start", open, onOpenChange, opener, children }: MenuProps) {
    const chosen = useRef<MenuAction>(undefined);
    const button = useRef<HTMLButtonElement>(null);
    const afterClosing = (event: Event) => {
        event.preventDefault();
        giveFocusBack(opener ?? button.current);
        const action = chosen.current;
        chosen.current = undefined;
        action?.run?.();
    };
    return (
        <Radix.Root modal={false} open={open} onOpenChange={onOpenChange}>
            <Radix.Trigger asChild ref={button}>
                {children}
            </Radix.Trigger>
            <Radix.Portal>
                <Radix.Content
                    className="ui-menu nokey"
                    align={align}
                    sideOffset={4}
                    collisionPadding={8}
                    loop
                    onCloseAutoFocus={afterClosing}
                    {...keepsItsEvents}
                >
                    <List items={items} choose={(action) => (chosen.current = action)} />
                </Radix.Content>
            </Radix.Portal>
        </Radix.Root>
    );
}

interface MenuAtPoint {
    id: number;
    x: number;
    y: number;
    items: Items;
    opener: Element | null;
    isOpen: boolean;
}

const usePointMenu = create<{ menu?: MenuAtPoint }>(() => ({}));

/** Opens a menu at a point of the window. It costs nothing until then, so it suits what there are thousands of. */
export function openMenu({ x, y }: { x: number; y: number }, items: Items): void {
    usePointMenu.setState(({ menu }) => ({ menu: { id: (menu?.id ?? 0) + 1, x, y, items, opener: document.activeElement, isOpen: true } }));
}

export function openMenuBelow(element: Element, items: Items): void {
    const { left, bottom } = element.getBoundingClientRect();
    openMenu({ x: left, y: bottom }, items);
}

export function PointMenu() {
    const menu = usePointMenu((state) => state.menu);
    if (menu === undefined) {
        return null;
    }
    const setOpen = (isOpen: boolean) => usePointMenu.setState((now) => (now.menu?.id === menu.id ? { menu: { ...menu, isOpen } } : now));
    return (
        <Menu key={menu.id} items={menu.items} open={menu.isOpen} onOpenChange={setOpen} opener={menu.opener}>
            <span aria-hidden aria-label="Actions" style={{ position: "fixed", left: menu.x, top: menu.y }} />
        </Menu>
    );
}
