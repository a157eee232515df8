// Says when a row is shown or run.
import { Plus, X } from "lucide-react";
import { useState } from "react";

import type { Card, Comparison, Condition, Guard, Row, Type, Variable } from "../protocol/story";
import { type Done, edit, refTo } from "../state/editing";
import { variablesIn } from "../state/naming";
import { useStore } from "../state/store";
import { Button, IconButton } from "../ui/button";
import { showDialog } from "../ui/dialog";
import { askVariable } from "./declaration_dialog";
import { FormDialog, Segments } from "./form_dialog";
import { Field, firstValue, Select, ValueField } from "./value_field";

/** A set is compared with, and changed by, one of its entries. */
export function entryType(type: Type): Type {
    return type.kind === "set" ? { ...type, kind: "enum" } : { kind: type.kind, name: type.name };
}

function signsFor({ kind }: Type): [Comparison["is"], string][] {
    if (kind === "set") {
        return [["has", "has"], ["lacks", "lacks"]];
    }
    const ordered: [Comparison["is"], string][] = [[">=", "is at least"], [">", "is more than"], ["<=", "is at most"], ["<", "is less than"]];
    return [...(kind === "int" || kind === "float" ? ordered : []), ["==", "is"], ["!=", "is not"]];
}

function comparisonOf({ name, type }: Variable): Comparison {
    return { variable: name, is: signsFor(type)[0]?.[0] ?? "==", value: type.kind === "bool" ? "true" : firstValue(entryType(type)) };
}

function ConditionFields({ card, condition, onChange }: { card: Card; condition: Condition; onChange: (condition: Condition) => void }) {
    useStore((state) => state.names);
    const variables = variablesIn(card.file, card);
    if ("code" in condition) {
        return (
            <Field label="Condition" hint="as a script writes it">
                <input className="ui-input form-code" aria-label="Condition" required value={condition.code} onChange={({ target }) => onChange({ code: target.value })} />
            </Field>
        );
    }
    const { comparisons } = condition;
    const set = (changed: Comparison[]) => onChange({ ...condition, comparisons: changed });
    const add = (variable: Variable | undefined) => variable && set([...comparisons, comparisonOf(variable)]);
    const addNew = async () => {
        const name = await askVariable(card.file);
        const made = variablesIn(card.file, card).find((variable) => variable.name === name);
        if (made !== undefined) {
            set([comparisonOf(made), ...(comparisons.length > 1 ? comparisons : [])]);
        }
    };
    return (
        <>
            {comparisons.map((comparison, index) => {
                const type = variables.find(({ name }) => name === comparison.variable)?.type ?? { kind: "string", name: "string" };
                const pick = (name: string) => set(comparisons.with(index, variables.filter((variable) => variable.name === name).map(comparisonOf)[0] ?? comparison));
                return (
                    <div key={index} className="form-line">
                        <Select label="Variable" value={comparison.variable} choices={variables.map(({ name }) => [name, name])} onChange={pick} />
                        <Select label="Comparison" value={comparison.is} choices={signsFor(type)} onChange={(is) => set(comparisons.with(index, { ...comparison, is: is as Comparison["is"] }))} />
                        <ValueField label="Value" file={card.file} type={entryType(type)} value={comparison.value} onChange={(value) => set(comparisons.with(index, { ...comparison, value }))} />
                        <IconButton icon={X} label="Take this out" onClick={() => set(comparisons.toSpliced(index, 1))} />
                    </div>
                );
            })}
            {comparisons.length > 1 && <Segments label="How many must hold" value={condition.needs} onChange={(needs) => onChange({ ...condition, needs })} choices={[["all", "All of these"], ["any", "Any of these"]]} />}
            {variables.length === 0 && <p className="ui-hint">A condition looks at a variable, which is something that the story remembers. There is none yet.</p>}
            <div className="ui-row">
                {variables.length > 0 && (
                    <Button isSmall icon={Plus} onClick={() => add(variables[0])}>
                        {comparisons.length === 0 ? "Add a condition" : "And another"}
                    </Button>
                )}
                <Button isSmall icon={Plus} onClick={() => void addNew()}>
                    New variable…
                </Button>
                <Button isSmall look="quiet" onClick={() => onChange({ code: "" })}>
                    Write it as script
                </Button>
            </div>
        </>
    );
}

function GuardDialog({ card, row, answer }: { card: Card; row: Row; answer: (done: Done | undefined) => void }) {
    const [kind, setKind] = useState(row.guard?.kind ?? "if");
    const [isTouched, setTouched] = useState(row.guard?.condition !== undefined);
    const [typed, setCondition] = useState<Condition>(row.guard?.condition ?? { needs: "all", comparisons: variablesIn(card.file, card).slice(0, 1).map(comparisonOf) });
    const condition: Condition = kind === "once" && !isTouched ? { needs: "all", comparisons: [] } : typed;
    const hasCondition = kind !== "else" && ("code" in condition || condition.comparisons.length > 0);
    const save = (guard?: Guard) => edit({ do: "setGuard", row: refTo(card, row.line), guard });
    const above = card.rows.findLast((other) => other.line < row.line && (other.depth ?? 0) <= (row.depth ?? 0) && other.content.is !== "comment");
    const followsGuard = above?.depth === row.depth && above?.guard !== undefined && above.guard.kind !== "else" && !above.member && !row.member;
    const kinds: [Guard["kind"], string][] = [["if", "Only if"], ["once", "Only once"]];
    if (followsGuard || kind === "elif") {
        kinds.push(["elif", "Or else, if"]);
    }
    if (followsGuard || row.member === "random" || row.guard?.kind === "else") {
        kinds.push(["else", "Otherwise"]);
    }
    const change = (changed: Condition) => {
        setTouched(true);
        setCondition(changed);
    };
    return (
        <FormDialog
            title={row.member === "option" ? "When is this offered?" : "When does this happen?"}
            action="Save"
            isWide
            isReady={hasCondition || kind === "once" || kind === "else"}
            answer={answer}
            submit={() => save({ kind, condition: hasCondition ? condition : undefined })}
            removal={row.guard && { label: "Always", run: () => save() }}
        >
            <Segments label="When" value={kind} onChange={setKind} choices={kinds} />
            {kind === "else" ? <p className="ui-hint">Only when what stands just above it does not.</p> : <ConditionFields card={card} condition={condition} onChange={change} />}
        </FormDialog>
    );
}

export function askGuard(card: Card, row: Row): Promise<Done | undefined> {
    return showDialog((answer) => <GuardDialog card={card} row={row} answer={answer} />);
}
