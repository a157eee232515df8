// A field for a value of any type. It can also hold an expression, for plotc to work out as the story plays.
import "./forms.css";

import { Variable as Formula } from "lucide-react";
import { type ReactNode, useId } from "react";

import type { FilePath, Names, Parameter, Type, Value } from "../protocol/story";
import { rangeLabel, typedLabel, typeLabel, variablesIn } from "../state/naming";
import { useStore } from "../state/store";
import { IconButton } from "../ui/button";

function choicesOf(names: Names, type: Type): string[] {
    return names.types.find(({ name }) => name === type.name)?.choices ?? [];
}

/** What a field holds before anything is typed. */
export function firstValue(type: Type): string {
    const { names } = useStore.getState();
    const number = String(Math.min(Math.max(0, type.low ?? 0), type.high ?? Infinity));
    const usual: Partial<Record<Type["kind"], string>> = { bool: "false", int: number, float: number, vec2: "0|0", vec3: "0|0|0", set: "" };
    return usual[type.kind] ?? (type.kind === "actor" && !type.isNewActor ? names.actors.at(-1)?.name : choicesOf(names, type)[0]) ?? "";
}

interface Props {
    label: string;
    type: Type;
    value: string;
    onChange: (value: string) => void;
}

function Suggesting({ label, value, onChange, choices, className = "" }: Omit<Props, "type"> & { choices: readonly string[]; className?: string }) {
    const id = useId();
    const typed = value.toLowerCase();
    // A browser is slow with a list of thousands.
    const offered = choices.length > 200 ? choices.filter((choice) => choice.toLowerCase().includes(typed)).slice(0, 200) : choices;
    return (
        <>
            <input className={`ui-input ${className}`} aria-label={label} list={id} required value={value} onChange={(event) => onChange(event.target.value)} />
            <datalist id={id}>
                {offered.map((choice) => (
                    <option key={choice} value={choice} />
                ))}
            </datalist>
        </>
    );
}

export function Select({ label, value, onChange, choices }: Omit<Props, "type"> & { choices: readonly (readonly [value: string, label: string])[] }) {
    const all = choices.some(([choice]) => choice === value) ? choices : [[value, value] as const, ...choices];
    return (
        <select className="ui-input" aria-label={label} value={value} onChange={(event) => onChange(event.target.value)}>
            {all.map(([choice, words]) => (
                <option key={choice} value={choice}>
                    {words}
                </option>
            ))}
        </select>
    );
}

export function ConstantField({ label, type, value, onChange }: Props) {
    const names = useStore((state) => state.names);
    const cards = useStore((state) => state.cards);
    const shared = { label, value, onChange };
    const number = (name: string, text: string, change: (typed: string) => void) => (
        <input
            key={name}
            className="ui-input"
            type="number"
            aria-label={name}
            required
            step={type.kind === "int" ? 1 : "any"}
            min={type.low}
            max={type.high}
            value={text}
            onChange={(event) => change(event.target.value)}
        />
    );
    switch (type.kind) {
        case "bool":
            return <Select {...shared} choices={[["true", "Yes"], ["false", "No"]]} />;
        case "int":
        case "float":
            return number(label, value, onChange);
        case "vec2":
        case "vec3": {
            const axes = type.kind === "vec2" ? ["x", "y"] : ["x", "y", "z"];
            const parts = axes.map((_axis, index) => value.split(/[|｜]/)[index] ?? "0");
            return axes.map((axis, index) => number(`${label} ${axis}`, parts[index] ?? "", (typed) => onChange(parts.with(index, typed).join("|"))));
        }
        case "enum":
        case "state":
        case "asset":
            return <Select {...shared} choices={choicesOf(names, type).map((choice) => [choice, choice])} />;
        case "set": {
            const held = value.split(",").map((name) => name.trim());
            const toggle = (name: string) => onChange(choicesOf(names, type).filter((other) => held.includes(other) !== (other === name)).join(", "));
            return (
                <span className="form-ticks" role="group" aria-label={label}>
                    {choicesOf(names, type).map((name) => (
                        <label key={name} className="form-tick">
                            <input type="checkbox" checked={held.includes(name)} onChange={() => toggle(name)} />
                            {name}
                        </label>
                    ))}
                </span>
            );
        }
        case "actor":
            return <Suggesting {...shared} choices={names.actors.map(({ name }) => name)} />;
        case "link":
            return <Suggesting {...shared} choices={[...cards.keys(), ...names.templates.flatMap(({ instances }) => instances.map(({ name }) => name))]} />;
        default:
            return <input className="ui-input" aria-label={label} dir="auto" value={value} onChange={(event) => onChange(event.target.value)} />;
    }
}

export function ValueField({ file, value, onChange, ...rest }: Pick<Props, "label" | "type"> & { file?: FilePath; value: Value; onChange: (value: Value) => void }) {
    const isCode = typeof value !== "string";
    const fitting = variablesIn(file).filter(({ type }) => type.name === rest.type.name || (type.kind === "int" && rest.type.kind === "float")).map(({ name }) => name);
    return (
        <span className="form-value">
            {isCode ? (
                <Suggesting label={rest.label} className="form-code" value={value.code} onChange={(code) => onChange({ code })} choices={fitting} />
            ) : (
                <ConstantField {...rest} value={value} onChange={onChange} />
            )}
            {(isCode || fitting.length > 0) && (
                <IconButton
                    icon={Formula}
                    label={`Take ${rest.label} from a variable`}
                    aria-pressed={isCode}
                    onClick={() => onChange(isCode ? firstValue(rest.type) : { code: fitting[0] ?? "" })}
                />
            )}
        </span>
    );
}

export function Field({ label, hint, children }: { label: string; hint?: string; children: ReactNode }) {
    return (
        <div className="ui-field">
            <span className="form-label">
                {label}
                {hint && <small>{hint}</small>}
            </span>
            {children}
        </div>
    );
}

export function hintFor({ type, default: usual }: Parameter): string {
    const parts = [typeLabel(type).toLowerCase(), rangeLabel(type), usual === undefined ? "" : `usually ${typedLabel(type, usual) || "empty"}`];
    return parts.filter(Boolean).join(" · ");
}

export type Arguments = (Value | null)[];

/** One for each parameter: what was given, or null for a default, or else something to start from. */
export function filledArguments(parameters: readonly Parameter[], given: Arguments = []): Arguments {
    return parameters.map((parameter, index) => given[index] ?? (parameter.default === undefined ? firstValue(parameter.type) : null));
}

export function ArgumentFields({ file, parameters, values, onChange }: { file: FilePath; parameters: readonly Parameter[]; values: Arguments; onChange: (values: Arguments) => void }) {
    return parameters.map((parameter, index) => (
        <Field key={parameter.name} label={parameter.name} hint={hintFor(parameter)}>
            <ValueField
                label={parameter.name}
                file={file}
                type={parameter.type}
                value={values[index] ?? parameter.default ?? ""}
                onChange={(value) => onChange(values.with(index, value))}
            />
        </Field>
    ));
}
