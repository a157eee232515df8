// A list that is narrowed by typing.
import "./forms.css";

import { type KeyboardEvent, type ReactNode, useId, useState } from "react";

import { folded } from "../shell/finding";
import type { Card } from "../protocol/story";
import { useStore } from "../state/store";
import { Dialog, showDialog } from "../ui/dialog";
import { isComposing } from "../ui/keys";

export interface Choice {
    label: string;
    mark?: ReactNode;
    hint?: string;
    pick: () => void;
}

const mostListed = 60;

/** `more` gives what can be made of the words that were typed. It comes last. */
export function Picker({ label, choices, more }: { label: string; choices: Choice[]; more?: (typed: string) => Choice[] }) {
    const [typed, setTyped] = useState("");
    const [index, setIndex] = useState(0);
    const id = useId();
    const wanted = folded(typed.trim());
    const matches = choices.filter((choice) => folded(choice.label).includes(wanted));
    const isExact = (choice: Choice) => folded(choice.label) === wanted;
    const listed = [...matches.filter(isExact), ...matches.filter((choice) => !isExact(choice)).slice(0, mostListed)];
    listed.push(...(wanted === "" || matches.some(isExact) ? [] : (more?.(typed.trim()) ?? [])));
    const onKeyDown = (event: KeyboardEvent) => {
        const step = { ArrowDown: 1, ArrowUp: listed.length - 1 }[event.key];
        if (isComposing(event.nativeEvent) || (step === undefined && event.key !== "Enter")) {
            return;
        }
        event.preventDefault();
        if (step === undefined) {
            listed[index]?.pick();
        } else {
            setIndex((index + step) % Math.max(1, listed.length));
            document.getElementById(`${id}-${(index + step) % listed.length}`)?.scrollIntoView({ block: "nearest" });
        }
    };
    return (
        <div className="picker">
            <input
                className="ui-input"
                role="combobox"
                aria-label={label}
                aria-expanded
                aria-controls={id}
                aria-activedescendant={`${id}-${index}`}
                placeholder={label}
                autoFocus
                value={typed}
                onKeyDown={onKeyDown}
                onChange={({ target }) => {
                    setTyped(target.value);
                    setIndex(0);
                }}
            />
            <ul className="picker-list" role="listbox" id={id}>
                {listed.map((choice, at) => (
                    <li key={at} id={`${id}-${at}`} role="option" aria-selected={at === index} onPointerMove={() => setIndex(at)} onClick={choice.pick}>
                        {choice.mark}
                        {choice.label}
                        {choice.hint && <span className="ui-hint">{choice.hint}</span>}
                    </li>
                ))}
            </ul>
        </div>
    );
}

/** It gives a card's key, an instance, or the end. `makeNode` is given a name that no node has. */
export function askTarget(from: Card, plays = false, makeNode?: (name: string) => unknown): Promise<string | undefined> {
    const { cards, files, names } = useStore.getState();
    const linkable = [...cards.values()].filter(({ file }) => files.get(file)?.kind !== "yarn");
    return showDialog((answer) => {
        const choice = (label: string, target: string, hint?: string) => ({ label, hint, pick: () => answer(target) });
        const choices = [
            ...linkable.filter(({ file }) => file === from.file && files.get(file)?.kind !== "cutscene").map(({ name, key }) => choice(name, key)),
            ...(plays ? [] : [choice("The end of the story", "END"), choice("Back to what played this", "RETURN")]),
            ...linkable.filter(({ file }) => file !== from.file).map(({ key, file }) => choice(key, key, files.get(file)?.kind === "cutscene" ? "cutscene" : file)),
            ...names.templates.flatMap(({ instances }) => instances.map(({ name, base }) => choice(name, name, `a copy of ${base}`))),
        ];
        const make = (name: string) => {
            answer(undefined);
            makeNode?.(name);
        };
        return (
            <Dialog title={plays ? "What is played?" : "Where does it lead?"} onClose={() => answer(undefined)}>
                <Picker label={makeNode ? "Find a node, or name a new one" : "Find a node"} choices={choices} more={makeNode && ((name) => [{ label: `New node “${name}”`, pick: () => make(name) }])} />
            </Dialog>
        );
    });
}
