// Adds or changes a character, a variable, a command, a list, an actor or an instance.
import { Plus, X } from "lucide-react";
import { useState } from "react";

import { WordsEditor } from "../card/words_editor";
import type { Declaration, DeclarationRef } from "../protocol/operations";
import type { FilePath, Parameter, Type } from "../protocol/story";
import { edit } from "../state/editing";
import { typeLabel } from "../state/naming";
import { useStore } from "../state/store";
import { Button, IconButton } from "../ui/button";
import { showDialog } from "../ui/dialog";
import { FormDialog, Segments } from "./form_dialog";
import { Field, firstValue, Select, ValueField } from "./value_field";

export const yesOrNo: Type = { kind: "bool", name: "bool" };
export const wholeNumber: Type = { kind: "int", name: "int" };

const nouns: Record<Declaration["declares"], string> = {
    player: "character",
    npc: "character",
    var: "variable",
    extern: "variable",
    local: "variable",
    param: "setting",
    command: "command",
    enum: "list",
    actor: "actor",
    instance: "instance",
};

function TypeFields({ type, onChange, isVariable }: { type: Type; onChange: (type: Type) => void; isVariable: boolean }) {
    const all = useStore((state) => state.names.types).map((named) => named.type);
    const offered = all.filter(({ kind }) => !isVariable || !["actor", "link", "asset", "state"].includes(kind));
    const end = (key: "low" | "high", label: string) => (
        <input
            className="ui-input"
            type="number"
            step={type.kind === "int" ? 1 : "any"}
            aria-label={label}
            placeholder={label}
            value={type[key] ?? ""}
            onChange={({ target }) => onChange({ ...type, [key]: target.value === "" ? undefined : target.valueAsNumber })}
        />
    );
    return (
        <div className="form-line">
            <Select label="Kind" value={type.name} choices={offered.map((one) => [one.name, typeLabel(one)])} onChange={(name) => onChange(all.find((one) => one.name === name) ?? type)} />
            {(type.kind === "int" || type.kind === "float") && (
                <>
                    {end("low", "Least")}
                    {end("high", "Most")}
                </>
            )}
        </div>
    );
}

function ParameterFields({ parameter, onChange, onRemove }: { parameter: Parameter; onChange: (parameter: Parameter) => void; onRemove: () => void }) {
    return (
        <div className="form-group" role="group" aria-label={`Value ${parameter.name}`}>
            <div className="form-line">
                <input className="ui-input" aria-label="Name of the value" placeholder="Name of the value" required autoFocus={parameter.name === ""} value={parameter.name} onChange={({ target }) => onChange({ ...parameter, name: target.value })} />
                <IconButton icon={X} label="Take this value out" onClick={onRemove} />
            </div>
            <TypeFields type={parameter.type} isVariable={false} onChange={(type) => onChange({ ...parameter, type, default: type.name === parameter.type.name ? parameter.default : undefined })} />
            <div className="form-line">
                <label className="form-tick">
                    <input type="checkbox" checked={parameter.default !== undefined} onChange={({ target }) => onChange({ ...parameter, default: target.checked ? firstValue(parameter.type) : undefined })} />
                    Has a usual value
                </label>
                {parameter.default !== undefined && <ValueField label="Usual value" type={parameter.type} value={parameter.default} onChange={(value) => onChange({ ...parameter, default: value })} />}
            </div>
            <label className="form-tick">
                <input type="checkbox" checked={parameter.isExposed ?? false} onChange={({ target }) => onChange({ ...parameter, isExposed: target.checked })} />
                An instance may change it
            </label>
        </div>
    );
}

function Details({ declaration, file, isNew, set }: { declaration: Declaration; file?: FilePath; isNew: boolean; set: (declaration: Declaration) => void }) {
    const templates = useStore((state) => state.names.templates);
    const files = useStore((state) => state.files);
    switch (declaration.declares) {
        case "player":
        case "npc":
            return (
                <>
                    <Segments label="Side" value={declaration.declares} onChange={(declares) => set({ ...declaration, declares })} choices={[["npc", "Someone in the game"], ["player", "The player"]]} />
                    <Field label="Name that players see" hint="if it is another">
                        <div className="ui-input">
                            <WordsEditor label="Name that players see" words={declaration.shownName ?? []} onChange={(shownName) => set({ ...declaration, shownName })} />
                        </div>
                    </Field>
                </>
            );
        case "command":
            return (
                <>
                    <p className="ui-hint">Something that the game does when the story asks, such as giving an item. Your programmer makes it happen.</p>
                    {declaration.parameters.map((parameter, index) => (
                        <ParameterFields
                            key={index}
                            parameter={parameter}
                            onChange={(changed) => set({ ...declaration, parameters: declaration.parameters.with(index, changed) })}
                            onRemove={() => set({ ...declaration, parameters: declaration.parameters.toSpliced(index, 1) })}
                        />
                    ))}
                    <Button className="form-start" icon={Plus} onClick={() => set({ ...declaration, parameters: [...declaration.parameters, { name: "", type: wholeNumber }] })}>
                        Add a value that it takes
                    </Button>
                </>
            );
        case "enum":
            return (
                <Field label="Entries" hint="one on each line">
                    <textarea className="ui-input" aria-label="Entries" rows={5} required value={declaration.cases.join("\n")} onChange={({ target }) => set({ ...declaration, cases: target.value.split("\n") })} />
                </Field>
            );
        case "actor":
            return <p className="ui-hint">Someone or something that is always in the scene, for cutscenes to move.</p>;
        case "instance": {
            const graphs = [...files.values()].filter(({ kind, cards }) => kind !== "yarn" && cards.length > 0).map(({ name }) => name);
            const others = templates.flatMap(({ instances }) => instances.map(({ name }) => name)).filter((name) => name !== declaration.name);
            return (
                <Field label="A copy of">
                    <Select label="A copy of" value={declaration.base} choices={[...graphs, ...others].map((name) => [name, name])} onChange={(base) => set({ ...declaration, base })} />
                </Field>
            );
        }
        default:
            return (
                <>
                    {isNew && declaration.declares !== "param" && (
                        <Segments
                            label="Owner"
                            value={declaration.declares}
                            onChange={(declares) => set({ ...declaration, declares })}
                            choices={[["var", "The story keeps it"], ["extern", "The game sets it"], ...(files.get(file ?? "")?.kind === "dialogue" ? [["local", "Only this file"] as ["local", string]] : [])]}
                        />
                    )}
                    <Field label="Kind">
                        <TypeFields
                            type={declaration.type}
                            isVariable={declaration.declares !== "param"}
                            onChange={(type) => set({ ...declaration, type, default: type.name === declaration.type.name && declaration.default !== firstValue(declaration.type) ? declaration.default : firstValue(type) })}
                        />
                    </Field>
                    {declaration.declares !== "extern" && (
                        <Field label={declaration.declares === "param" ? "Usual value" : "Starts as"}>
                            <ValueField label={declaration.declares === "param" ? "Usual value" : "Starts as"} type={declaration.type} value={declaration.default ?? ""} onChange={(value) => set({ ...declaration, default: value })} />
                        </Field>
                    )}
                </>
            );
    }
}

function everyName(): Set<string> {
    const { speakers, variables, commands, types, actors, templates } = useStore.getState().names;
    const named = [speakers.filter(({ file }) => file), variables, commands, types.filter(({ file }) => file), actors, ...templates.map(({ instances }) => instances)];
    return new Set(named.flatMap((list, kind) => list.map(({ name }) => `${Math.min(kind, 5)}${name}`)));
}

/** Gives the name that plotc made of the one that was typed. */
export async function declare(declaration: Declaration, file: FilePath | undefined): Promise<string | undefined> {
    const before = everyName();
    const done = await edit({ do: "declare", file, declaration });
    return done && ([...everyName()].find((name) => !before.has(name))?.slice(1) ?? declaration.name);
}

function DeclarationDialog({ first, file, old, answer }: { first: Declaration; file?: FilePath; old?: DeclarationRef; answer: (name: string | undefined) => void }) {
    const [typed, set] = useState(first);
    const declaration = typed.declares === "enum" ? { ...typed, cases: typed.cases.filter((name) => name.trim() !== "") } : typed;
    const change = async (was: DeclarationRef) => {
        const isSame = JSON.stringify({ ...declaration, name: "" }) === JSON.stringify({ ...first, name: "" });
        const isChanged = isSame || (await edit({ do: "redeclare", old: was, declaration })) !== undefined;
        const renamed = { ...was, declares: declaration.declares };
        return isChanged && (declaration.name === was.name || (await edit({ do: "renameName", old: renamed, name: declaration.name }))) ? declaration.name : undefined;
    };
    const noun = nouns[first.declares];
    return (
        <FormDialog
            title={old ? `Change the ${noun} ${old.name}` : `New ${noun}`}
            action={old ? "Save" : `Add the ${noun}`}
            answer={answer}
            submit={() => (old ? change(old) : declare(declaration, file))}
            removal={old && { label: "Delete", run: async () => (await edit({ do: "undeclare", old })) && old.name }}
        >
            <Field label="Name">
                <input className="ui-input" aria-label="Name" autoFocus required value={typed.name} onChange={({ target }) => set({ ...typed, name: target.value })} />
            </Field>
            <Details declaration={typed} file={file} isNew={old === undefined} set={set} />
        </FormDialog>
    );
}

/** It gives the new name, or undefined if the writer cancels. */
export function askDeclaration(first: Declaration, file: FilePath | undefined): Promise<string | undefined> {
    return showDialog((answer) => <DeclarationDialog first={first} file={file} answer={answer} />);
}

export function changeDeclaration(first: Declaration, file: FilePath): Promise<string | undefined> {
    return showDialog((answer) => <DeclarationDialog first={first} file={file} old={{ declares: first.declares, name: first.name, file }} answer={answer} />);
}

export function askVariable(file: FilePath | undefined): Promise<string | undefined> {
    return askDeclaration({ declares: "var", name: "", type: yesOrNo, default: "false" }, file);
}
