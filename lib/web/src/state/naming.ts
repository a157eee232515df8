// The story's parts, in a writer's words.
import type { Card, Comparison, Condition, Content, FilePath, Guard, Type, Value, Variable } from "../protocol/story";
import { useStore } from "./store";

export function countOf(count: number, noun: string): string {
    return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function valueLabel(value: Value): string {
    if (typeof value !== "string") {
        return value.code;
    }
    return /^-?[\d.]+(\|-?[\d.]+){1,2}$/.test(value) ? `(${value.replaceAll("|", ", ")})` : value;
}

/** As its field shows it. */
export function typedLabel(type: Type | undefined, value: Value): string {
    return type?.kind === "bool" && typeof value === "string" ? (value === "true" ? "Yes" : "No") : valueLabel(value);
}

/** A link's target, as it is best known in `file`. */
export function targetLabel(target: string, file?: FilePath): string {
    const { cards, files } = useStore.getState();
    const card = cards.get(target);
    if (card === undefined) {
        return target === "END" ? "the end" : target === "RETURN" ? "back" : target;
    }
    const home = files.get(card.file);
    return card.file === file ? card.name : home?.kind !== "yarn" && home?.cards[0] === card ? home.name : target;
}

const signs: Record<Comparison["is"], string> = { "==": "is", "!=": "is not", "<": "<", "<=": "≤", ">": ">", ">=": "≥", has: "has", lacks: "lacks" };

function conditionLabel(condition: Condition): string {
    if ("code" in condition) {
        return condition.code;
    }
    const labels = condition.comparisons.map(({ variable, is, value }) =>
        is === "==" && (value === "true" || value === "false") ? `${value === "true" ? "" : "not "}${variable}` : `${variable} ${signs[is]} ${valueLabel(value)}`,
    );
    return labels.join(condition.needs === "all" ? " and " : " or ");
}

export function guardLabel({ kind, condition }: Guard): string {
    const lead = { if: "", elif: "or else ", else: "otherwise", once: condition === undefined ? "only once" : "once, " }[kind];
    return condition === undefined ? lead : `${lead}if ${conditionLabel(condition)}`;
}

/** What a chip says: a name, and then the rest. */
export function contentLabel(content: Content, file: FilePath): [string, string] {
    const values = (given: (Value | null)[] = []) => given.flatMap((value) => (value === null ? [] : valueLabel(value))).join(", ");
    switch (content.is) {
        case "command":
            return [content.name, values(content.arguments)];
        case "assignment":
            return [content.name, `${{ set: "=", add: "+", subtract: "−" }[content.how]} ${valueLabel(content.value)}`];
        case "link":
            return [`${content.plays ? "Play" : "Go to"} ${targetLabel(content.name, file)}`, values(content.arguments)];
        case "order":
            return [{ shuffle: "Shuffled", cycle: "In a cycle", sequence: "In order" }[content.name], ""];
        case "comment":
        case "broken":
        case "other":
            return ["", content.text];
        default:
            return ["", ""];
    }
}

const typeWords: Record<string, string> = {
    bool: "Yes or no",
    int: "Whole number",
    float: "Number",
    text: "Text that players read",
    string: "Text for the game",
    vec2: "Point (x, y)",
    vec3: "Point (x, y, z)",
    link: "Node",
    actor: "Actor",
    "new actor": "Actor, brought on",
    "old actor": "Actor, taken off",
};

export function typeLabel({ name }: Type): string {
    return Object.hasOwn(typeWords, name) ? (typeWords[name] ?? name) : name;
}

export function rangeLabel({ low, high }: Type): string {
    if (low === undefined || high === undefined) {
        return low === undefined ? (high === undefined ? "" : `at most ${high}`) : `at least ${low}`;
    }
    return `${low} to ${high}`;
}

/** What a statement can read, in a file and perhaps a card. */
export function variablesIn(file: FilePath | undefined, card?: Card): Variable[] {
    const parameters = (card?.parameters ?? []).map(({ name, type }): Variable => ({ name, type, kind: "param" }));
    const isSeen = (variable: Variable) => (variable.kind !== "local" && variable.kind !== "param") || variable.file === file;
    return [...parameters, ...useStore.getState().names.variables.filter(isSeen)];
}
