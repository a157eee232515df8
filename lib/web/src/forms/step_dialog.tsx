// Adds or changes a step that is no line: a command, a change to a variable, or a link.
import { Plus } from "lucide-react";
import { useState } from "react";

import type { Card, Content, Parameter, Variable } from "../protocol/story";
import type { Done } from "../state/editing";
import { targetLabel, variablesIn } from "../state/naming";
import { useStore } from "../state/store";
import { Button } from "../ui/button";
import { showDialog } from "../ui/dialog";
import { askDeclaration, askVariable } from "./declaration_dialog";
import { FormDialog, Segments } from "./form_dialog";
import { entryType } from "./guard_dialog";
import { askTarget } from "./picker";
import { ArgumentFields, Field, filledArguments, firstValue, Select, ValueField } from "./value_field";

export type Step = Extract<Content, { is: "command" | "assignment" | "link" | "order" }>;

export function isStep(content: Content): content is Step {
    return ["command", "assignment", "link", "order"].includes(content.is);
}

export function parametersOf(step: Step): Parameter[] {
    const { names, cards } = useStore.getState();
    return (step.is === "command" ? names.commands.find(({ name }) => name === step.name) : step.is === "link" ? cards.get(step.name) : undefined)?.parameters ?? [];
}

function settable(card: Card): Variable[] {
    return variablesIn(card.file, card).filter(({ kind }) => kind === "var" || kind === "local");
}

export function commandStep(name: string): Step {
    const step: Step = { is: "command", name, arguments: [] };
    // A move or a wait of no time would not show on the timeline.
    const isBuiltIn = useStore.getState().names.commands.some((command) => command.name === name && command.file === undefined);
    return { ...step, arguments: filledArguments(parametersOf(step), parametersOf(step).map(({ type }) => (isBuiltIn && type.kind === "float" ? "2" : null))) };
}

export function assignmentStep(card: Card, wanted?: string): Step {
    const variable = settable(card).find(({ name }) => name === wanted) ?? settable(card)[0];
    if (variable === undefined) {
        return { is: "assignment", name: "", how: "set", value: "" };
    }
    const { name, type } = variable;
    const isNumber = type.kind === "int" || type.kind === "float";
    return { is: "assignment", name, how: isNumber || type.kind === "set" ? "add" : "set", value: isNumber ? "1" : type.kind === "bool" ? "true" : firstValue(entryType(type)) };
}

function AssignmentFields({ card, step, set }: { card: Card; step: Extract<Step, { is: "assignment" }>; set: (step: Step) => void }) {
    const type = settable(card).find(({ name }) => name === step.name)?.type;
    const isNumber = type?.kind === "int" || type?.kind === "float";
    const ways: [typeof step.how, string][] = [["add", isNumber ? "goes up by" : "gains"], ["subtract", isNumber ? "goes down by" : "loses"], ["set", "becomes"]];
    const setWay = (how: typeof step.how) => set({ ...step, how, value: type?.kind === "set" ? firstValue(how === "set" ? type : entryType(type)) : step.value });
    return (
        <>
            {type === undefined ? (
                <p className="ui-hint">A variable is something that the story remembers, such as gold or a promise. There is none to change yet.</p>
            ) : (
                <div className="form-line">
                    <Select label="Variable" value={step.name} choices={settable(card).map(({ name }) => [name, name])} onChange={(name) => set(assignmentStep(card, name))} />
                    <Select label="Change" value={step.how} choices={isNumber || type.kind === "set" ? ways : ways.slice(2)} onChange={(how) => setWay(how as typeof step.how)} />
                    <ValueField label="Value" file={card.file} type={step.how === "set" ? type : entryType(type)} value={step.value} onChange={(value) => set({ ...step, value })} />
                </div>
            )}
            <Button isSmall className="form-start" icon={Plus} onClick={() => void askVariable(card.file).then((name) => name && set(assignmentStep(card, name)))}>
                New variable…
            </Button>
        </>
    );
}

function StepFields({ card, step, set }: { card: Card; step: Step; set: (step: Step) => void }) {
    const { commands } = useStore((state) => state.names);
    if (step.is === "assignment") {
        return <AssignmentFields card={card} step={step} set={set} />;
    }
    if (step.is === "order") {
        return <Segments label="Order" value={step.name} onChange={(name) => set({ ...step, name })} choices={[["shuffle", "Shuffled"], ["cycle", "Round and round"], ["sequence", "In order, then the last"]]} />;
    }
    const parameters = parametersOf(step);
    const addCommand = () => askDeclaration({ declares: "command", name: "", parameters: [] }, card.file).then((name) => name && set(commandStep(name)));
    return (
        <>
            {step.is === "command" ? (
                <Field label="Command">
                    <div className="form-line">
                        <Select label="Command" value={step.name} choices={commands.map(({ name }) => [name, name])} onChange={(name) => set(commandStep(name))} />
                        <Button icon={Plus} onClick={() => void addCommand()}>
                            New command…
                        </Button>
                    </div>
                </Field>
            ) : (
                <Field label={step.plays ? "Plays, and then comes back" : "Goes to"}>
                    <Button className="form-start" onClick={() => void askTarget(card, step.plays).then((name) => name && set({ ...step, name, arguments: [] }))}>
                        {targetLabel(step.name, card.file)}
                    </Button>
                </Field>
            )}
            <ArgumentFields file={card.file} parameters={parameters} values={filledArguments(parameters, step.arguments)} onChange={(values) => set({ ...step, arguments: values })} />
        </>
    );
}

/** A link can leave out only its last values. */
function completed(step: Step): Step {
    if (step.is !== "command" && step.is !== "link") {
        return step;
    }
    const parameters = parametersOf(step);
    const values = filledArguments(parameters, step.arguments);
    const given = values.slice(0, values.findLastIndex((value) => value !== null) + 1);
    return { ...step, arguments: step.is === "link" ? given.map((value, index) => value ?? parameters[index]?.default ?? null) : given };
}

interface Question {
    card: Card;
    first: Step;
    isNew: boolean;
    save: (step: Step) => Promise<Done | undefined>;
}

function StepDialog({ card, first, isNew, save, answer }: Question & { answer: (done: Done | undefined) => void }) {
    const [step, set] = useState(first);
    const title = { command: "Have the game do something", assignment: "Change a variable", link: "Go on elsewhere", order: "The order of these replies" }[step.is];
    return (
        <FormDialog title={title} action={isNew ? "Add" : "Save"} isWide={step.is === "assignment"} isReady={step.name !== ""} answer={answer} submit={() => save(completed(step))}>
            <StepFields card={card} step={step} set={set} />
        </FormDialog>
    );
}

export function askStep(question: Question): Promise<Done | undefined> {
    return showDialog((answer) => <StepDialog {...question} answer={answer} />);
}
