// What the whole story shares: who speaks, what is remembered, and what the game can do.
import "./panels.css";

import { Plus } from "lucide-react";
import type { ReactNode } from "react";

import { speakerColour } from "../card/speakers";
import { plainText } from "../card/words";
import { askDeclaration, changeDeclaration, yesOrNo } from "../forms/declaration_dialog";
import type { Declaration } from "../protocol/operations";
import type { Declared } from "../protocol/story";
import { typedLabel, typeLabel, variablesIn } from "../state/naming";
import { accessTo, useStore } from "../state/store";
import { IconButton } from "../ui/button";

interface Listed extends Declared {
    hint: string;
    mark?: ReactNode;
    /** Without one, it can be changed only as text. */
    declaration?: Declaration;
}

function Group({ title, noun, first, listed }: { title: string; noun: string; first: Declaration; listed: Listed[] }) {
    const state = useStore.getState();
    return (
        <section className="name-group" aria-label={title}>
            <header>
                <h3 className="ui-heading">{title}</h3>
                <IconButton icon={Plus} isSmall label={`New ${noun}`} onClick={() => void askDeclaration(first, useStore.getState().openFile)} />
            </header>
            {listed.map(({ name, file, hint, mark, declaration }) => (
                <button key={`${name} ${file ?? ""}`} type="button" className="name" disabled={!declaration || accessTo(state, file) !== "all"} onClick={() => declaration && file && void changeDeclaration(declaration, file)}>
                    {mark}
                    <span dir="auto">{name}</span>
                    <span className="ui-hint">{hint}</span>
                </button>
            ))}
        </section>
    );
}

export function NamesPanel() {
    const { speakers, commands, types, actors } = useStore((state) => state.names);
    const variables = variablesIn(useStore((state) => state.openFile));
    const owners: Record<string, string> = { extern: "the game sets it", let: "worked out", drive: "follows an animator" };
    return (
        <div className="panel-body">
            <Group
                title="Characters"
                noun="character"
                first={{ declares: "npc", name: "" }}
                listed={speakers
                    .filter(({ name, file }) => file !== undefined || (name !== "Player" && name !== "Npc"))
                    .map(({ name, file, side, shownName }) => ({
                        name,
                        file,
                        hint: [shownName && plainText(shownName), side === "player" && "player"].filter(Boolean).join(" · "),
                        mark: <span className="speaker-dot" data-side={side} style={{ background: speakerColour(speakers, name) }} />,
                        declaration: { declares: side, name, shownName },
                    }))}
            />
            <Group
                title="Variables"
                noun="variable"
                first={{ declares: "var", name: "", type: yesOrNo, default: "false" }}
                listed={variables.map(({ name, file, kind, type, value }) => ({
                    name,
                    file,
                    hint: [typeLabel(type), owners[kind] ?? (value === undefined ? "" : typedLabel(type, value))].filter(Boolean).join(" · "),
                    declaration: kind === "let" || kind === "drive" ? undefined : { declares: kind, name, type, default: value },
                }))}
            />
            <Group
                title="Commands"
                noun="command"
                first={{ declares: "command", name: "", parameters: [] }}
                listed={commands.filter(({ file }) => file).map(({ name, file, parameters }) => ({ name, file, hint: parameters.map((one) => one.name).join(", "), declaration: { declares: "command", name, parameters } }))}
            />
            <Group
                title="Lists"
                noun="list"
                first={{ declares: "enum", name: "", cases: [] }}
                listed={types.filter(({ type }) => type.kind === "enum").map(({ name, file, choices }) => ({ name, file, hint: choices.join(", "), declaration: { declares: "enum", name, cases: choices } }))}
            />
            <Group title="Actors" noun="actor" first={{ declares: "actor", name: "" }} listed={actors.map(({ name, file }) => ({ name, file, hint: file ? "" : "brought on by a step", declaration: { declares: "actor", name } }))} />
        </div>
    );
}
