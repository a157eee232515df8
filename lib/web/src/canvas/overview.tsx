// A box for each file, and an arrow wherever one leads to another.
import { memo, useMemo, useState } from "react";

import { plainText } from "../card/words";
import type { ScriptFile } from "../protocol/story";
import { FileIcon, ProblemCounts, useProblemsByFile } from "../shell/file_list";
import { countOf } from "../state/naming";
import { openFile, useStore } from "../state/store";
import { Board } from "./board";
import { toneOf } from "./canvas";
import { layOut } from "./layout";
import type { Arrow, Box } from "./plan";

const size = { width: 230, height: 104 };

function summaryOf({ kind, cards }: ScriptFile, instances: number): string {
    const main = kind === "cutscene" ? `Cutscene, ${countOf(cards[0]?.rows.length ?? 0, "step")}` : cards.length === 0 ? "Shared names" : countOf(cards.length, "node");
    return instances === 0 ? main : `${main}, ${countOf(instances, "instance")}`;
}

const FileContent = memo(function FileInFrame({ id }: { id: string }) {
    const file = useStore((state) => state.files.get(id));
    const instances = useStore((state) => state.names.templates.find((template) => template.file === id)?.instances.length ?? 0);
    const problems = useProblemsByFile().get(id);
    const opening = file?.cards[0]?.rows.find(({ content, depth, guard }) => content.is === "line" && !depth && !guard)?.content;
    return (
        file && (
            <div className="file-box" style={{ height: size.height - 2 }}>
                <h3>
                    <FileIcon file={file} />
                    <span dir="auto">{file.name}</span>
                    <ProblemCounts problems={problems} />
                </h3>
                <p dir="auto">{opening?.is === "line" && plainText(opening.words)}</p>
                <small>{summaryOf(file, instances)}</small>
            </div>
        )
    );
});

export function Overview() {
    const files = useStore((state) => state.files);
    const cards = useStore((state) => state.cards);
    const problems = useProblemsByFile();
    const [selected, setSelected] = useState<readonly string[]>([]);
    const { boxes, arrows } = useMemo(() => {
        const items = [...files.values()].map((file) => {
            const targets = file.cards.flatMap(({ ways }) => ways.flatMap(({ to = "" }) => cards.get(to)?.file ?? []));
            return { id: file.path, label: file.name, ...size, isEntry: file.cards.some((card) => card.isEntry), next: [...new Set(targets)].filter((to) => to !== file.path) };
        });
        const places = layOut(items);
        return {
            boxes: items.map((item): Box => ({ ...item, ...(places.get(item.id) ?? { x: 0, y: 0 }), tone: toneOf(problems.get(item.id)) })),
            arrows: items.flatMap(({ id, next }) => next.map((to, index): Arrow => ({ id: `${index} ${id}`, from: id, to }))),
        };
    }, [files, cards, problems]);
    return <Board name={`/${files.size}`} label="The story's files" boxes={boxes} arrows={arrows} Content={FileContent} selected={selected} onSelect={setSelected} onOpen={openFile} onClickBox={openFile} />;
}
