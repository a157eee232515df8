import "./play.css";

import { FlaskConical, Lock, Play, RotateCcw, StepBack, StepForward } from "lucide-react";
import { type CSSProperties, useEffect, useRef, useState } from "react";

import { speakerColour, useCast } from "../card/speakers";
import { ConstantField, Field, firstValue } from "../forms/value_field";
import type { Entry, Playing, Playthrough, Reading } from "../protocol/play";
import type { Parameter } from "../protocol/story";
import { asSentence, edit } from "../state/editing";
import { countOf, typedLabel } from "../state/naming";
import { reveal, useStore } from "../state/store";
import { Button, IconButton } from "../ui/button";
import { askText } from "../ui/dialog";
import { toast } from "../ui/toast";
import { actsSoFar, play, playActs, playFrom, replay, usePlay } from "./playing";

const mostEntriesShown = 400;

function EntryView({ entry }: { entry: Entry }) {
    const cast = useCast();
    switch (entry.is) {
        case "line":
            return (
                <div className="bubble" data-side={entry.side} dir="auto" style={{ "--voice": entry.speaker && speakerColour(cast, entry.speaker) } as CSSProperties}>
                    {entry.speaker !== undefined && (
                        <div className="row-voice">
                            <span className="row-speaker">{entry.shownName}</span> <i>{entry.direction}</i>
                        </div>
                    )}
                    <span className="words">{entry.words}</span>
                </div>
            );
        case "choice":
            return <div className="play-choice" dir="auto">{entry.pick.words}</div>;
        case "start":
        case "node":
            return <div className="play-node">{entry.name}</div>;
        case "command":
            return <div className="chip">{entry.words}</div>;
        case "assignment":
        case "set":
            return <div className="chip">{`${entry.is === "set" ? "You set " : ""}${entry.name} ${entry.is === "set" ? "to" : "is now"} ${entry.value}`}</div>;
        case "fault":
            return <div className="chip" data-is="broken">The run stops: {entry.words}</div>;
        default:
            return <div className="play-note">{entry.is === "end" ? "The end" : entry.is === "note" ? asSentence(entry.words) : `And ${countOf(entry.count, "more step")} of the same`}</div>;
    }
}

function ReadingView({ reading: { name, type, value, isChanged }, canSet }: { reading: Reading; canSet: boolean }) {
    const [typed, setTyped] = useState<string>();
    const set = (given: string) => {
        setTyped(undefined);
        playActs([...actsSoFar(), { set: name, value: given }]);
    };
    return (
        <form
            className="reading"
            data-changed={isChanged}
            onSubmit={(event) => {
                event.preventDefault();
                set(typed ?? value ?? "");
            }}
            onBlur={({ currentTarget, relatedTarget }) => typed !== undefined && !currentTarget.contains(relatedTarget) && currentTarget.checkValidity() && set(typed)}
        >
            <span dir="auto">{name}</span>
            <span className="form-value">
                {type && canSet ? <ConstantField label={name} type={type} value={typed ?? value ?? ""} onChange={["bool", "enum", "set"].includes(type.kind) ? set : setTyped} /> : <output>{value === undefined ? "?" : typedLabel(type, value)}</output>}
            </span>
            <button type="submit" hidden />
        </form>
    );
}

/** A node that takes values cannot start without them. */
function StartValues({ start, parameters }: { start: string; parameters: Parameter[] }) {
    const [values, setValues] = useState(parameters.map(({ type, default: usual }) => (typeof usual === "string" ? usual : firstValue(type))));
    return (
        <form
            className="form-group"
            onSubmit={(event) => {
                event.preventDefault();
                playFrom(start, values);
            }}
        >
            {parameters.map(({ name, type }, index) => (
                <Field key={name} label={name}>
                    <span className="form-value">
                        <ConstantField label={name} type={type} value={values[index] ?? ""} onChange={(value) => setValues(values.with(index, value))} />
                    </span>
                </Field>
            ))}
            <Button look="primary" type="submit">
                Play with these
            </Button>
        </form>
    );
}

function saveAsTest(playing: Playing, shown: Playthrough): Promise<unknown> {
    const submit = async (name: string) => {
        const done = await edit({ do: "addTest", card: shown.entries[0]?.place?.card ?? "", name, playing });
        if (done !== undefined) {
            toast(`Saved in ${done.file ?? ""}.`, { help: "plotc test plays it again, and tells you if the story no longer goes so." });
        }
        return done;
    };
    return askText({ title: "Save as a story test", label: "What it shows", placeholder: "a friend is let in", action: "Save", submit });
}

function Controls({ playing, shown }: { playing: Playing; shown: Playthrough }) {
    const moves = "witness" in playing ? Math.min(playing.moves, shown.moves ?? 0) : actsSoFar().length;
    const goTo = (count: number) => ("witness" in playing ? play({ ...playing, moves: count }) : playActs(actsSoFar().slice(0, count)));
    return (
        <div className="play-controls">
            <IconButton icon={RotateCcw} label="Start again" onClick={() => goTo(1)} />
            <IconButton icon={StepBack} label="Step back" disabled={moves <= 1} onClick={() => goTo(moves - 1)} />
            {"witness" in playing && <IconButton icon={StepForward} label="Step on" disabled={moves === shown.moves} onClick={() => goTo(moves + 1)} />}
            <span className="spacer ui-hint">{"witness" in playing && `Found by Verify: ${moves} of ${shown.moves ?? 0}`}</span>
            <Button look="quiet" icon={FlaskConical} disabled={shown.entries.length === 0} onClick={() => void saveAsTest(playing, shown)}>
                Save as a test
            </Button>
        </div>
    );
}

function Transcript({ playing, shown }: { playing: Playing; shown: Playthrough }) {
    const element = useRef<HTMLDivElement>(null);
    const first = "acts" in playing ? playing.acts[0] : undefined;
    const start = first && "start" in first && shown.misfit?.act === 0 ? first.start : "";
    const parameters = useStore((state) => state.cards.get(start)?.parameters);
    useEffect(() => {
        element.current?.scrollTo(0, element.current.scrollHeight);
        // The option that was pressed is gone, and the keyboard needs somewhere to be.
        if (document.activeElement === document.body) {
            element.current?.querySelector<HTMLElement>(".play-option[aria-disabled=false]")?.focus();
        }
    }, [shown]);
    const remarks: Partial<Record<Playthrough["state"], string>> = {
        errors: "The story has errors, so it cannot be played. Problems lists them.",
        loop: "From here the story goes round and round, with no choice and no end.",
    };
    return (
        <div ref={element} className="play-log" role="log">
            {shown.entries.length > mostEntriesShown && <div className="play-note">{countOf(shown.entries.length - mostEntriesShown, "earlier step")}</div>}
            {shown.entries.slice(-mostEntriesShown).map((entry, index) => (
                <div key={index} className="play-entry" onClick={() => entry.place && reveal(entry.place)}>
                    <EntryView entry={entry} />
                </div>
            ))}
            {shown.misfit && <p className="play-remark">{asSentence(shown.misfit.message).replaceAll("`", "")}</p>}
            {remarks[shown.state] && <p className="play-remark">{remarks[shown.state]}</p>}
            {parameters && <StartValues key={start} start={start} parameters={parameters} />}
            {shown.options.map(({ words, pick, isNext, isSpent, place }, index) => (
                <button
                    key={`${shown.entries.length} ${index}`}
                    type="button"
                    className="play-option"
                    dir="auto"
                    data-next={isNext}
                    aria-disabled={pick === undefined || ("witness" in playing && !isNext)}
                    onClick={() => ("witness" in playing ? isNext && play({ ...playing, moves: playing.moves + 1 }) : pick ? playActs([...actsSoFar(), { choose: pick }]) : place && reveal(place))}
                >
                    {pick === undefined && <Lock size={12} role="img" aria-label={isSpent ? "Used already" : "Locked"} />} {words}
                </button>
            ))}
        </div>
    );
}

export function PlayPane() {
    const { playing, shown } = usePlay();
    const story = useStore((state) => state.story);
    const suggested = useStore((state) => {
        const cards = state.files.get(state.openFile ?? "")?.cards ?? [];
        return state.cards.get(state.selected[0] ?? "") ?? cards.find(({ isEntry }) => isEntry) ?? cards[0] ?? [...state.cards.values()].find(({ isEntry }) => isEntry);
    });
    useEffect(() => void replay(false), [story]);
    useEffect(() => () => useStore.setState({ trail: undefined }), []);
    const starter = suggested && (
        <Button look={playing ? "plain" : "primary"} icon={Play} className="play-start" onClick={() => playFrom(suggested.key)}>
            <span>Play from {suggested.name}</span>
        </Button>
    );
    if (playing === undefined || shown === undefined) {
        return <div className="ui-empty">{starter} Any node can be the start: select it first.</div>;
    }
    return (
        <>
            <Controls playing={playing} shown={shown} />
            <Transcript playing={playing} shown={shown} />
            {shown.state !== "menu" && starter}
            {shown.variables.length > 0 && (
                <details className="readings" open>
                    <summary className="ui-heading">Variables</summary>
                    {shown.variables.map((reading) => (
                        <ReadingView key={`${reading.kind} ${reading.name}`} reading={reading} canSet={"acts" in playing} />
                    ))}
                </details>
            )}
        </>
    );
}
