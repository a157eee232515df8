// A cutscene: its steps, its stage and its timeline.
import "./stage.css";

import { Clapperboard, Clock, Hourglass, type LucideIcon, MoveRight, Pause, Pencil, Play, Plus, RotateCw, UserMinus, UserPlus, Zap } from "lucide-react";
import { useEffect, useState } from "react";

import { renameNode } from "../canvas/node_actions";
import { CardView } from "../card/card_view";
import { addLink, addStep } from "../card/row_actions";
import { askDeclaration } from "../forms/declaration_dialog";
import { commandStep } from "../forms/step_dialog";
import { Select } from "../forms/value_field";
import type { Cue, Cutscene as Run } from "../protocol/cutscene";
import type { Card, ScriptFile } from "../protocol/story";
import { ask } from "../state/connection";
import { asSentence } from "../state/editing";
import { reveal, useAccess, useStore } from "../state/store";
import { Button, IconButton } from "../ui/button";
import { Menu, type MenuItem } from "../ui/menu";
import { Stage } from "./stage";
import { Timeline } from "./timeline";

const builtIn = new Map<string, [string, LucideIcon]>([
    ["CreateActor", ["Bring an actor on…", UserPlus]],
    ["SetPosition", ["Move an actor…", MoveRight]],
    ["SetRotation", ["Turn an actor…", RotateCw]],
    ["Delay", ["Wait a while…", Clock]],
    ["Await", ["Wait until all have arrived", Hourglass]],
    ["RemoveActor", ["Take an actor off…", UserMinus]],
]);

function stepMenu(card: Card): MenuItem[] {
    const { commands } = useStore.getState().names;
    const spot = { end: card.key };
    const add = (name: string) => addStep(card, spot, commandStep(name), false);
    const usual = [...builtIn].filter(([name]) => commands.some((command) => command.name === name && command.file === undefined));
    return [
        ...usual.map(([name, [label, icon]]) => ({ label, icon, run: () => add(name) })),
        { label: "Play dialogue or another cutscene…", icon: Clapperboard, run: () => addLink(card, spot, true) },
        "separator",
        ...commands.filter(({ file }) => file !== undefined).map(({ name }) => ({ label: name, icon: Zap, run: () => add(name) })),
        { label: "A new command for the game…", icon: Plus, run: () => askDeclaration({ declares: "command", name: "", parameters: [] }, card.file).then((name) => (name === undefined ? undefined : add(name))) },
    ];
}

function usePlayhead(length: number) {
    const [time, setTime] = useState(0);
    const [startedAt, setStartedAt] = useState<number>();
    useEffect(() => {
        let frame = 0;
        const advance = () => {
            const now = (performance.now() - (startedAt ?? 0)) / 1000;
            setTime(Math.min(now, length));
            if (now < length) {
                frame = requestAnimationFrame(advance);
            } else {
                setStartedAt(undefined);
            }
        };
        if (startedAt !== undefined) {
            advance();
        }
        return () => cancelAnimationFrame(frame);
    }, [startedAt, length]);
    return {
        time: Math.min(time, length),
        isRunning: startedAt !== undefined,
        toggle: () => setStartedAt(startedAt === undefined ? performance.now() - (time < length ? time * 1000 : 0) : undefined),
        goTo: (wanted: number) => {
            setStartedAt(undefined);
            setTime(wanted);
        },
    };
}

export function Cutscene({ file }: { file: ScriptFile }) {
    const story = useStore((state) => state.story);
    const line = useStore((state) => (state.revealed?.file === file.path ? state.revealed.line : undefined));
    const canEdit = useAccess(file.path) === "all";
    const [choices, setChoices] = useState<number[]>([]);
    const [run, setRun] = useState<Run | undefined>(file.cutscene);
    const { time, isRunning, toggle, goTo } = usePlayhead(run?.length ?? 0);
    const { path, cutscene: fixed, cards: [card] } = file;
    useEffect(() => void (fixed ?? ask("plotc/cutscene", { file: path, choices }).then(setRun, () => undefined)), [story, path, fixed, choices]);
    useEffect(() => {
        document.querySelector(`.steps .row[data-line="${line ?? -1}"]`)?.scrollIntoView({ block: "nearest" });
    }, [line]);
    if (card === undefined) {
        return null;
    }
    const view = run && { card, cutscene: run, time, line, onPick: (cue: Cue) => reveal({ file: path, card: card.key, line: cue.line }) };
    const spoken = run?.cues.findLast((cue) => cue.kind === "line" && cue.start <= time && time - cue.start < 1.5);
    return (
        <div className="cutscene">
            <section className="steps" aria-label="Steps" data-region tabIndex={0} onKeyDown={({ key, target, currentTarget }) => key === "ArrowDown" && target === currentTarget && currentTarget.querySelector<HTMLElement>(".row")?.focus()}>
                <header>
                    <h2 className="ui-heading">Steps</h2>
                    {canEdit && <IconButton icon={Pencil} isSmall label="Rename the cutscene" onClick={() => void renameNode(card)} />}
                </header>
                <CardView card={card} isBare />
                {canEdit && (
                    <Menu items={() => stepMenu(card)}>
                        <Button icon={Plus}>Add a step</Button>
                    </Menu>
                )}
            </section>
            {view && (
                <div className="cutscene-views" data-region tabIndex={-1}>
                    <Stage {...view} />
                    {spoken && <p className="stage-caption" dir="auto">{spoken.label}</p>}
                    <div className="transport">
                        <IconButton icon={isRunning ? Pause : Play} label={isRunning ? "Pause" : "Play the cutscene"} tipSide="top" disabled={run.length === 0} onClick={toggle} />
                        <input type="range" aria-label="Playhead" min={0} max={run.length} step={0.05} value={time} onChange={({ target }) => goTo(target.valueAsNumber)} />
                        <span className="transport-time">{time.toFixed(1)} s of {run.summary}</span>
                        {fixed === undefined &&
                            run.cues
                                .filter(({ options }) => options)
                                .map(({ options = [], chosen }, index) => (
                                    <Select key={index} label="The player chooses" value={String(chosen ?? "The player chooses…")} choices={options.map((words, at) => [String(at), words])} onChange={(at) => setChoices([...choices.slice(0, index), Number(at)])} />
                                ))}
                        <span className="ui-hint">{[...new Set(run.notes.map(({ words }) => asSentence(words)))].join(" ")}</span>
                    </div>
                    <Timeline {...view} onTime={goTo} />
                </div>
            )}
        </div>
    );
}
