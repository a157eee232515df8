import { Plus } from "lucide-react";
import type { ReactElement } from "react";

import { declare } from "../forms/declaration_dialog";
import { type Choice, Picker } from "../forms/picker";
import type { FilePath, Side } from "../protocol/story";
import { Popover } from "../ui/popover";
import { speakerColour, useCast, type Voice } from "./speakers";

interface Props {
    file: FilePath;
    onPick: (voice: Voice) => void;
    onClose: () => void;
    /** What it stands by. */
    children: ReactElement;
}

/** It is open for as long as it is rendered. */
export function SpeakerPicker({ file, onPick, onClose, children }: Props) {
    const cast = useCast();
    const pick = (voice: Voice) => {
        onClose();
        onPick(voice);
    };
    // The built-in speakers come last.
    const choices: Choice[] = cast
        .toSorted((a, b) => Number(a.file === undefined) - Number(b.file === undefined))
        .map(({ name, side }) => ({
            label: name,
            hint: side === "player" ? "player" : undefined,
            mark: <span className="speaker-dot" data-side={side} style={{ background: speakerColour(cast, name) }} />,
            pick: () => pick({ speaker: name, side }),
        }));
    const add = (name: string, side: Side) => ({
        label: `${side === "npc" ? "New character" : "New player character"} “${name}”`,
        mark: <Plus size={14} aria-hidden />,
        pick: () => void declare({ declares: side, name }, file).then((speaker) => speaker && pick({ speaker, side })),
    });
    return (
        <Popover label="Who speaks" open onOpenChange={onClose} anchor={children} onCloseAutoFocus={(event) => event.preventDefault()}>
            <Picker
                label="Find a speaker, or name a new one"
                choices={[...choices, { label: "Nobody (narration)", mark: <span className="speaker-dot" />, pick: () => pick({}) }]}
                more={(name) => [add(name, "npc"), add(name, "player")]}
            />
        </Popover>
    );
}
